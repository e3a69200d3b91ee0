// Add layers to the ready model, or to any archive, and leave all that it knows as it is.
//
//   export SSHM_ARCHIVE="$(sshm path zh)"
//   SSHM_CONFIG="$(tar xzOf "$SSHM_ARCHIVE" config.json)" sshm train examples/add_layer.jsonnet runs/added
local base = import 'base.libsonnet';
local archive = std.extVar('SSHM_ARCHIVE');
local old = std.parseJson(std.extVar('SSHM_CONFIG'));

// Yours: the corpus, where it keeps the new layers, their labels, and a task for each.
local corpus = base.conllu;
local columns = { tag_columns+: { bio: 11 }, frame_tags+: ['aspect'] };
local labels = { bio_labels: ['B-LOC', 'B-PER', 'O'], aspect_labels: ['perfective', 'plain'] };
local tasks = [
  { name: 'bio', stage: 'dep', head: { type: 'sshm_tagger' } },
  { name: 'aspect', stage: 'srl', head: { type: 'sshm_frame_tagger' }, inputs: { selected: 'pre.positives' } },
];

local names = [task.name for task in tasks];
local embedders = old.model.text_field_embedder.token_embedders;

base.training(corpus) + {
  dataset_reader: std.get(old, 'validation_dataset_reader', old.dataset_reader) + columns,
  // The old layers gain no words or labels, since they will not learn them.
  vocabulary: { type: 'extend', directory: archive, tokens_to_add: labels },
  datasets_for_vocab_creation: [],
  model: old.model {
    // The archive holds what these files held.
    text_field_embedder: {
      token_embedders: { [key]: embedders[key] { pretrained_file:: null } for key in std.objectFields(embedders) },
    },
    tasks+: tasks,
    macro: [name + '_accuracy' for name in names],
    initializer: { regexes: [['.', { type: 'sshm_archive', archive_file: archive }]] },
  },
  trainer+: { no_grad: ['^(?!heads\\.(%s)\\.)' % std.join('|', names)], validation_metric: '+macro' },
}
