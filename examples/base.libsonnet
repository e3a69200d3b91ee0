// What the examples have in common: small sizes, a short training, and the bundled sentences.
local here = std.substr(std.thisFile, 0, std.length(std.thisFile) - std.length('base.libsonnet'));

{
  conllu:: here + 'data/entities.conllu',
  tagged:: here + 'data/entities.txt',

  embedder:: { token_embedders: { tokens: { type: 'sshm_words', embedding_dim: 32, scale: 10 } } },

  // Two plain stages, 32 wide. With `input_dim` alone, the encoder has the paper's size.
  encoder:: {
    type: 'sshm_semi_shared',
    input_dim: 32,
    num_heads: 4,
    shared_heads: 2,
    head_dim: 8,
    shared_layers: 1,
    feedforward_dims: [64],
  },

  training(data):: {
    train_data_path: data,
    validation_data_path: data,
    data_loader: { batch_size: 10, shuffle: true },
    trainer: { num_epochs: 10, optimizer: { type: 'adam', lr: 0.005 } },
  },
}
