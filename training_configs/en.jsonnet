// A small English model: a student of en_teacher.jsonnet.
local en = import 'lib/en.libsonnet';

local embedders = {
  tokens: {
    type: 'sshm_words',
    embedding_dim: 128,
    pretrained_file: en.work + 'words.vec',
    extra_words: 30000,
    word_dropout: 0.1,
    scale: 3,
  },
  spelling: { type: 'sshm_spelling', embedding_dim: 32, output_dim: 64, dropout: 0.05, scale: 4 },
};

en.settings(192, embedders, dropout=0.1)
+ en.data({ tokens: { type: 'sshm_words' }, spelling: { type: 'sshm_spelling' } }, 'lessons', 12, batch_words=2500)
+ {
  vocabulary: { min_count: { tokens: 3, spelling: 6 } },
  data_loader+: { vocabulary_files: 4 },  // these hold the whole treebank
  model+: en.likely_names({ threshold: 0.6, per_word: true }) + {
    encoder+: { num_heads: 4, shared_heads: 4, head_dim: 48 },
    tasks: [task + (if task.name == 'ner' then { weight: 4 } else {}) for task in super.tasks],  // names are few
  },
  trainer+: { num_epochs: 6, learning_rate_scheduler+: { warmup_steps: 150 }, optimizer+: { weight_decay: 0.05 } },
}
