// The shared module alone, with all shortcuts like Table 2's rows. The paper has no such row.
(import '../lib/paper.libsonnet')(shared_heads=8, shortcuts='all')
