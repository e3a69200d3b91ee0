// A word tagger and a frame tagger beside the demo's tasks, by config alone.
local base = import 'base.libsonnet';

(import '../training_configs/demo.jsonnet') + {
  train_data_path: base.conllu,
  validation_data_path: base.conllu,
  dataset_reader+: { tag_columns: { bio: 11 }, frame_tags: ['aspect'] },
  model+: {
    tasks+: [
      { name: 'bio', stage: 'pos', head: { type: 'sshm_tagger' } },
      { name: 'aspect', stage: 'srl', head: { type: 'sshm_frame_tagger' }, inputs: { selected: 'pre.positives' } },
    ],
  },
}
