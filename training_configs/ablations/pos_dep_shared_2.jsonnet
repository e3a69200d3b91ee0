// Model-IV on POS and DEP, with 2 of 8 heads shared.
(import '../lib/paper.libsonnet')(['pos', 'dep'], shared_heads=2, shortcuts=['word', 'pos'])
