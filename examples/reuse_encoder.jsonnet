// The embedder and first stage of $SSHM_ARCHIVE, a model of demo.jsonnet, under a stock tagger.
local demo = import '../training_configs/demo.jsonnet';
local archive = std.extVar('SSHM_ARCHIVE');

(import 'simple_tagger.jsonnet') + {
  dataset_reader+: { token_indexers: demo.dataset_reader.token_indexers },
  vocabulary: { type: 'extend', directory: archive },
  model+: {
    text_field_embedder: demo.model.text_field_embedder,
    // The later stages read the heads' predictions, so they cannot leave those behind.
    encoder: demo.model.encoder { stages: super.stages[:1] },
    initializer: {
      regexes: [['^(text_field_embedder|encoder)\\.', { type: 'sshm_archive', archive_file: archive }]],
    },
  },
}
