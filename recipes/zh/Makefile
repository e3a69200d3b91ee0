# The ready Chinese models, step by step. `make ready-model` in the repository's root runs this.
# Every step writes its result whole or not at all, and the long ones resume after a kill.

WORK := runs/zh
DATA := $(or $(FROM),data/zh-sources)
WORKERS := 1
RUN := $(BIN)/python -m recipes.zh
LABELLING := --cuda-device $(or $(DEVICE),-1) --workers $(WORKERS)
export OMP_NUM_THREADS ?= 1
export SSHM_WORK := $(WORK)
export SSHM_WORKERS := $(WORKERS)

.PHONY: all sources
all: $(WORK)/student.sshm $(WORK)/teacher.sshm
	cp $(WORK)/student.tar.gz sshm_allennlp/models/zh.tar.gz
	cp $(WORK)/student.sshm runtime/sshm/models/zh.sshm
	cp $(WORK)/teacher.sshm models/zh-large/sshm_zh_large/zh-large.sshm
	$(RUN).evaluate "$(DATA)" zh dev

sources:
	$(RUN).sources "$(DATA)" $(if $(FROM),--check)

$(WORK)/train-labels.jsonl: | sources
	$(RUN).corpus "$(DATA)" $(WORK)

$(WORK)/dictionary.txt: | sources
	$(RUN).unlabelled "$(DATA)" $(WORK)

$(WORK)/characters.vec:
	$(RUN).character_vectors $@

$(WORK)/scaffold/model.tar.gz: $(WORK)/train-labels.jsonl
	$(TRAIN) training_configs/zh_scaffold.jsonnet $(@D)

$(WORK)/teacher/model.tar.gz: $(WORK)/scaffold/model.tar.gz
	$(RUN).labelled $(WORK) $< $(LABELLING)
	$(TRAIN) training_configs/zh_teacher.jsonnet $(@D)

$(WORK)/student/model.tar.gz: $(WORK)/teacher/model.tar.gz $(WORK)/dictionary.txt $(WORK)/characters.vec
	$(RUN).lessons $(WORK) $< $(LABELLING)
	$(TRAIN) training_configs/zh.jsonnet $(@D)

$(WORK)/student.tar.gz $(WORK)/teacher.tar.gz: $(WORK)/%.tar.gz: $(WORK)/%/model.tar.gz
	$(RUN).finish $(<D) $(WORK)/labelled/dev.jsonl $@

$(WORK)/%.sshm: $(WORK)/%.tar.gz $(WORK)/dictionary.txt
	$(BIN)/sshm export $< $@ --sample $(WORK)/sample.txt
