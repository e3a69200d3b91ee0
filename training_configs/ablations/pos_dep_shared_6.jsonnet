// Model-IV on POS and DEP, with 6 of 8 heads shared.
(import '../lib/paper.libsonnet')(['pos', 'dep'], shared_heads=6, shortcuts=['word', 'pos'])
