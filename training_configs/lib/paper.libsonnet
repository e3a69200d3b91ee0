// The paper's settings, and those of the authors' released code where the paper is silent.
local common = import 'common.libsonnet';

local stages = {
  pos: {},
  dep: { parent: 'pos' },
  pre: { parent: 'pos' },
  srl: { parent: 'dep', attend_to: 'dep' },
};
local private_layers = { pos: 2, dep: 3, pre: 1, srl: 6 };
// The label vectors that each stage may read (eq. 12-14).
local labels_below = { pos: [], dep: ['pos'], pre: ['pos'], srl: ['pos', 'pre', 'dep'] };

// `shortcuts` is 'all', or a list of any of 'word', 'pos', 'pre' and 'dep'.
// `gold_trees` lets the SRL stage attend to the gold tree while training, as LISA does.
function(
  tasks=['pos', 'dep', 'pre', 'srl'],
  shared_heads=1,
  dataflow='full_combined',
  shortcuts=['word'],
  reader='sshm_conll2009',
  heads={},
  gold_trees=false,
)
  local reads(shortcut) = shortcuts == 'all' || std.member(shortcuts, shortcut);
  local parser = if gold_trees then { dep+: { head+: { gold_feedback: true } } } else {};

  common.data({
    type: reader,
    token_indexers: { tokens: { type: 'single_id', lowercase_tokens: true } },
  }) + {
    // Words seen once stand in for unknown words.
    vocabulary: { min_count: { tokens: 2 } },
    model: {
      type: 'sshm',
      text_field_embedder: {
        token_embedders: { tokens: { type: 'sshm_words', embedding_dim: 100, scale: 10 } },
      },
      encoder: {
        type: 'sshm_semi_shared',
        input_dim: 100,
        num_heads: 8,
        shared_heads: shared_heads,
        head_dim: 25,
        shared_layers: 3,
        feedforward_dims: [800, 800],
        dataflow: dataflow,
        dropout: 0.1,
        shortcut_dropout: 0.2,
        stages: [
          stages[name] {
            name: name,
            [if shared_heads < 8 then 'num_layers' else 'default_layers']: private_layers[name],
            word_shortcut: reads('word'),
            label_shortcuts: [task for task in labels_below[name] if reads(task)],
          }
          for name in tasks
        ],
      },
      tasks: common.tasks(tasks, heads + parser),
      macro: ['dep_las'] + (if std.member(tasks, 'srl') then ['srl_f1'] else []),
      precision: 'auto',
      regularizer: {
        regexes: [
          ['^encoder\\.', { type: 'l2', alpha: 1e-9 }],
          ['^heads\\.', { type: 'l2', alpha: 1e-8 }],
        ],
      },
    },
    data_loader: { batch_sampler: { type: 'bucket', batch_size: 64, sorting_keys: ['tokens'] } },
    trainer: common.trainer {
      num_epochs: 200,
      patience: 30,
      optimizer: { type: 'sshm_nadam', betas: [0.9, 0.98], eps: 1e-12 },
      // 0.04 * min(step^-0.5, step * 8000^-1.5), which peaks at 4.5e-4.
      learning_rate_scheduler: { type: 'noam', model_size: 1, factor: 0.04, warmup_steps: 8000 },
    },
  }
