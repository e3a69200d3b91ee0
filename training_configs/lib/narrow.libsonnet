// The paper's best model, narrowed for one CPU core. Its wiring, depths and proportions stay, so
// about as large a share of its weights is reused. Only widths and the way of training change.
local common = import 'common.libsonnet';
local paper = import 'paper.libsonnet';

local width = 64;  // the paper has 200
local heads = {
  pos: { head+: { hidden_dim: width } },
  dep: { head+: { arc_dim: 2.5 * width, relation_dim: width / 2 } },
  pre: { head+: { hidden_dim: width } },
  srl: { head+: { predicate_dim: width, role_dim: width } },
};

function(shared_heads, shared_copies=false)
  paper(shared_heads=shared_heads, reader='sshm_conllu', heads=heads) + {
    model+: {
      encoder+: {
        head_dim: width / 8,
        feedforward_dims: [4 * width, 4 * width],
        shared_copies: shared_copies,
        per_sentence_dropout: true,
      },
      precision: 'float32',  // the same on every processor
      regularizer: null,  // the optimizer decays the weights
    },
    data_loader: common.word_batches(2000),
    trainer: common.trainer {
      num_epochs: 16,
      optimizer: { type: 'sshm_muon', lr: 0.005, weight_decay: 0.1 },
      learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 },
    },
  }
