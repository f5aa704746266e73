;;; thence.el --- Start thence through Eglot  -*- lexical-binding: t -*-

;; Add this to your init file.  Eglot is part of Emacs 29, and a package before that.

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(text-mode "thence" "lsp")))

;; The modes for Markdown, Org, LaTeX and reStructuredText all derive from `text-mode'.
(add-hook 'text-mode-hook #'eglot-ensure)
