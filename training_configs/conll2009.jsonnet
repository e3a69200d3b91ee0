// The paper's best four-task model: full-combined, 1/8 shared, the word shortcut alone.
local paper = import 'lib/paper.libsonnet';

paper(shared_heads=1, dataflow='full_combined', shortcuts=['word'])
