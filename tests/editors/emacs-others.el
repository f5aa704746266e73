;;; emacs-others.el --- Print which server Eglot would start  -*- lexical-binding: t -*-

(require 'eglot)
(require 'json)

(defun thence-chosen (mode contact &optional replaces)
  "The program for MODE, for which the user has configured CONTACT."
  (setq-default eglot-server-programs `(((other-mode (,mode :language-id "x")) . ,contact)))
  (setq thence-replaces-other-servers replaces)
  (with-temp-buffer
    (setq buffer-file-name (expand-file-name "notes"))
    (funcall mode)
    (prog1 (file-name-base (car (nth 3 (eglot--guess-contact))))
      (setq buffer-file-name nil))))

(princ
 (json-encode
  `(("installed" . ,(thence-chosen 'rst-mode '("sh")))
    ("missing" . ,(thence-chosen 'rst-mode '("no-such-server")))
    ("one alternative installed"
     . ,(thence-chosen 'rst-mode (eglot-alternatives '("no-such-server" "sh"))))
    ("no alternative installed"
     . ,(thence-chosen 'rst-mode (eglot-alternatives '("no-such-server" "nor-this"))))
    ("replaced" . ,(thence-chosen 'rst-mode '("sh") t))
    ("not prose" . ,(thence-chosen 'nxml-mode '("no-such-server"))))))
