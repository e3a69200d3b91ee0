// Model-IV with 1 of 8 heads shared and the word shortcut alone.
(import '../lib/paper.libsonnet')(shared_heads=1, shortcuts=['word'])
