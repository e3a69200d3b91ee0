// Model-IV with 6 of 8 heads shared and the word shortcut alone.
(import '../lib/paper.libsonnet')(shared_heads=6, shortcuts=['word'])
