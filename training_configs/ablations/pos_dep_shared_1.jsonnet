// Model-IV on POS and DEP, with 1 of 8 heads shared.
(import '../lib/paper.libsonnet')(['pos', 'dep'], shared_heads=1, shortcuts=['word', 'pos'])
