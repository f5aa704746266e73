;;; emacs.el --- Use thence through Eglot, and print what was seen  -*- lexical-binding: t -*-

(require 'eglot)

(defun thence-wait (ready)
  (with-timeout (60 (error "Gave up waiting"))
    (while (not (funcall ready))
      (accept-process-output nil 0.05))))

(find-file "story.md")
(text-mode)
;; In batch mode there is no command loop to run what `eglot-ensure' leaves for it.
(run-hooks 'post-command-hook)
(thence-wait #'eglot-current-server)
(flymake-start)
(thence-wait #'flymake-diagnostics)

(search-forward "since th")
(let (hover)
  (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
  (thence-wait (lambda () hover))
  (princ hover))

(let ((finding (car (flymake-diagnostics)))
      (last-nonmenu-event ?a))  ; As if from a key, so that no mouse menu opens.
  (cl-letf (((symbol-function 'completing-read)
             (lambda (_prompt choices &rest _) (caar choices))))
    (eglot-code-actions
     (flymake-diagnostic-beg finding) (flymake-diagnostic-end finding) "quickfix" t)))
(princ (buffer-string))
