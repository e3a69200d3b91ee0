// The paper's POS and DEP model, fully shared, scored without punctuation.
local paper = import 'lib/paper.libsonnet';

paper(
  tasks=['pos', 'dep'],
  shared_heads=8,
  shortcuts=['word', 'pos'],
  reader='sshm_ctb',
  heads={ dep: { head+: { score_punctuation: false } } },
)
+ { dataset_reader+: { skip_bad: true } }  // releases have a few broken trees; they are counted
