// compact.jsonnet as a student. SSHM_TEACHER labels the plain text in SSHM_TEXT, and whatever
// layers the training corpus lacks.
local compact = import 'compact.jsonnet';

compact {
  data_loader+: {
    type: 'sshm_distil',
    teacher: std.extVar('SSHM_TEACHER'),
    text: [std.extVar('SSHM_TEXT')],
    cache: std.extVar('SSHM_TEXT') + '.labels',
  },
  validation_data_loader: compact.data_loader,
}
