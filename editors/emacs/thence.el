;;; thence.el --- Start thence through Eglot  -*- lexical-binding: t -*-

;; Add this to your init file.  Eglot is part of Emacs 29, and a package before that.

;; Eglot runs one server in a buffer.  Where it knows another for the mode, such as Marksman or
;; TexLab, and that is installed, thence says so and leaves the buffer to it.

(require 'seq)

(defvar thence-modes
  '(text-mode markdown-mode gfm-mode markdown-ts-mode org-mode rst-mode adoc-mode
              latex-mode LaTeX-mode plain-tex-mode typst-ts-mode message-mode mail-mode)
  "The major modes to start thence in.  YAML and XML derive from `text-mode' too, but are no prose.")

(defvar thence-replaces-other-servers nil
  "Non-nil means to start thence even where Eglot would start another server.")

(defvar eglot-server-programs)

(defun thence--serves-this-mode-p (entry)
  "Whether ENTRY of `eglot-server-programs' is for the current buffer."
  (let ((modes (car entry)))
    ;; A mode may come with keywords, alone or in a list.
    (seq-some (lambda (mode) (and mode (symbolp mode) (derived-mode-p mode)))
              (flatten-tree modes))))

(defun thence--other-server-p ()
  "Whether Eglot has another server for the current buffer, which is installed."
  (let* ((contact (cdr (seq-find #'thence--serves-this-mode-p eglot-server-programs)))
         ;; `eglot-alternatives' fails if none of its programs is installed.
         (contact (if (functionp contact)
                      (ignore-errors
                        (condition-case nil
                            (funcall contact nil)
                          (wrong-number-of-arguments (funcall contact nil (project-current)))))
                    contact)))
    (pcase contact
      ('nil nil)
      (`(,_host ,(pred integerp) . ,_) t)
      (`(,(and (pred stringp) program) . ,_)
       (and (not (equal (file-name-base program) "thence")) (executable-find program)))
      (_ t))))

(defun thence-ensure ()
  "Start thence in the current buffer, if that holds prose and has no other server."
  (when (and buffer-file-name (memq major-mode thence-modes))
    (require 'eglot)
    (if (and (not thence-replaces-other-servers) (thence--other-server-p))
        (message "thence leaves %s to its other server; see `thence-replaces-other-servers'"
                 major-mode)
      (setq-local eglot-server-programs `((,major-mode "thence" "lsp")))
      (eglot-ensure))))

(add-hook 'after-change-major-mode-hook #'thence-ensure)
