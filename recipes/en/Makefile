# The English model, step by step. `make english-model` in the repository's root runs this.
# Every step writes its result whole or not at all, and the long ones resume after a kill.

WORK := runs/en
EWT := $(WORK)/ewt
WORKERS := 1
RUN := $(BIN)/python -m recipes.en
ORIGIN := $(if $(FROM),--from "$(FROM)")
# For a trial: SENTENCES limits the data, and TEACHER and STUDENT are overrides in JSON.
SOME := $(if $(SENTENCES),--sentences $(SENTENCES))
export OMP_NUM_THREADS ?= 1
export SSHM_WORK := $(WORK)
export SSHM_WORKERS := $(WORKERS)

.PHONY: all
all: $(WORK)/en.sshm
	$(RUN).evaluate $(EWT) $< dev $(SOME)
ifeq ($(SENTENCES)$(TEACHER)$(STUDENT),)
	cp $(WORK)/en.tar.gz sshm_allennlp/models/en.tar.gz
	cp $< runtime/sshm/models/en.sshm
endif

$(EWT)/LICENSE.txt:
	$(BIN)/sshm corpus en-ewt $(EWT) $(ORIGIN)

$(WORK)/labelled/dev.jsonl: $(EWT)/LICENSE.txt
	$(RUN).labelled $(EWT) $(WORK) $(SOME)

$(WORK)/sample.txt: $(EWT)/LICENSE.txt
	$(RUN).unlabelled $(EWT) $(WORK) $(ORIGIN) $(SOME)

$(WORK)/words.vec:
	$(RUN).word_vectors $@

$(WORK)/teacher/model.tar.gz: $(WORK)/labelled/dev.jsonl
	$(TRAIN) training_configs/en_teacher.jsonnet $(@D) $(if $(TEACHER),-o '$(TEACHER)')

# Exported, it labels faster.
$(WORK)/teacher.sshm: $(WORK)/teacher/model.tar.gz $(WORK)/sample.txt
	$(BIN)/sshm export $< $@ --sample $(WORK)/sample.txt

$(WORK)/student/model.tar.gz: $(WORK)/teacher.sshm $(WORK)/words.vec
	$(RUN).lessons $(WORK) $< --workers $(WORKERS)
	$(TRAIN) training_configs/en.jsonnet $(@D) $(if $(STUDENT),-o '$(STUDENT)')

$(WORK)/everyday/model.tar.gz: $(WORK)/student/model.tar.gz
	$(TRAIN) training_configs/en_everyday.jsonnet $(@D) $(if $(STUDENT),-o '$(STUDENT)')

$(WORK)/en.tar.gz: $(WORK)/everyday/model.tar.gz
	$(BIN)/python -m recipes.common.finish $(<D) $(WORK)/labelled/dev.jsonl $@

$(WORK)/en.sshm: $(WORK)/en.tar.gz
	$(BIN)/sshm export $< $@ --sample $(WORK)/sample.txt
