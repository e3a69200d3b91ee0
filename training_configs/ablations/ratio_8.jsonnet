// Model-IV with 8 of 8 heads shared and the word shortcut alone.
(import '../lib/paper.libsonnet')(shared_heads=8, shortcuts=['word'])
