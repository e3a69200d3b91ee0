// Model-IV with 4 of 8 heads shared and the word shortcut alone.
(import '../lib/paper.libsonnet')(shared_heads=4, shortcuts=['word'])
