// Model-IV on POS and DEP, with 8 of 8 heads shared.
(import '../lib/paper.libsonnet')(['pos', 'dep'], shared_heads=8, shortcuts=['word', 'pos'])
