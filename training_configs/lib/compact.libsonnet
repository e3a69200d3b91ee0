// A fully shared model with characters and a modern layer, for any `data` of common.libsonnet.
local common = import 'common.libsonnet';

{
  reader:: {
    type: 'sshm_conll2009',
    token_indexers: { tokens: { type: 'sshm_words' }, characters: { type: 'sshm_characters' } },
  },

  // `width` is a multiple of 16. The role head sees the tree, so its stage can do without layers.
  settings(width, srl_layers=0, srl_weight=1.5):: {
    vocabulary: { min_count: { tokens: 2, characters: 2 } },
    model: {
      type: 'sshm',
      text_field_embedder: {
        token_embedders: {
          tokens: { type: 'sshm_words', embedding_dim: width / 2, word_dropout: 0.25, scale: 4 },
          characters: {
            type: 'sshm_characters',
            embedding_dim: width / 2,
            output_dim: width / 2,
            character_dropout: 0.1,
            scale: 6,
          },
        },
      },
      encoder: {
        type: 'sshm_semi_shared',
        input_dim: width,
        num_heads: 8,
        shared_heads: 8,
        head_dim: width / 8,
        shared_layers: 3,
        feedforward_dims: [2 * width],
        dataflow: 'full_combined',
        pre_norm: true,
        positions: 'rotary',
        neighbour_mixing: true,
        recurrent_layers: 1,
        dropout: 0.2,
        attention_dropout: 0,
        shortcut_dropout: 0.33,
        per_sentence_dropout: true,
        stages: [
          { name: 'pos', default_layers: 1, shared_layers: 1 },
          { name: 'dep', parent: 'pos', word_shortcut: true, label_shortcuts: ['pos'] },
          { name: 'pre', parent: 'dep', default_layers: 0, shared_layers: 0, word_shortcut: true },
          {
            name: 'srl',
            parent: 'dep',
            default_layers: 1,
            shared_layers: srl_layers,
            word_shortcut: true,
            label_shortcuts: ['pre', 'dep'],
          },
        ],
      },
      tasks: common.tasks(['pos', 'dep', 'pre', 'srl'], {
        pos: { head+: { hidden_dim: width, dropout: 0.2 } },
        dep: {
          head+: {
            arc_dim: width,
            relation_dim: width / 4,
            dropout: 0.2,
            relation_weight: 1,
            distance_bias: true,
            decoding: 'projective',  // as Chinese treebanks are; 'tree' allows crossing arcs
          },
        },
        pre: { head+: { hidden_dim: width / 2, dropout: 0.2, label_smoothing: 0 } },
        srl: {
          weight: srl_weight,
          head: { type: 'sshm_srl_pairs', hidden_dim: width / 2, dropout: 0.33 },
          inputs+: { arc_probs: 'dep.arc_probs' },
        },
      }),
      macro: ['dep_las', 'srl_f1'],
      precision: 'auto',
      skip_idle_sentences: true,
    },
    data_loader: common.word_batches(1200),
    trainer: common.trainer {
      num_epochs: 24,
      optimizer: { type: 'sshm_muon', lr: 0.005, weight_decay: 0.1 },
      learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 60 },
      moving_average: { type: 'sshm_average' },
    },
  },
}
