# Each target does its own set-up. docs/development.md describes them.

# The slow tests lie side by side, so a worker that runs out must take some of them.
PYTEST_ARGS ?= -n auto --dist worksteal
BENCH_ARGS ?=
SWEEP_ARGS ?=
FLAVOUR ?= full
TARGETS ?= demo test
LAUNCH_ARGS ?=
REPLAY_ARGS ?=
AUDIT_ARGS ?=
WINDOWS_ARGS ?=
QUIET_ARGS ?=
LESSON_ARGS ?=
LOOKS ?= classic touch contrast icons paper terminal seeded
SCALES ?= 125 150 200

PIP_INSTALL = -m pip install --quiet --disable-pip-version-check --constraint build/constraints.txt
BENCH = .cache/bench
MODELS = .cache/models
OPENENV = .cache/openenv
WINDOWS = .cache/windows
FOR_WINDOWS = --no-build-isolation --no-compile --upgrade --target $(WINDOWS)/python/Lib/site-packages
packages = $(shell grep -h '^[a-z]' $(1))

.PHONY: help install demo lint test sweep bench bundle image container test-images test-debian13 test-whole test-launches test-audits test-days test-looks test-lessons test-replays test-quiet test-conformance test-windows test-harnesses test-models clean packages test-packages
# apt and pip each take one caller at a time.
.NOTPARALLEL:

help:
	@echo "make install      system packages, and .venv with pinned versions"
	@echo "make demo         solve every task, play a mistake, write demo/report.html"
	@echo "make lint         ruff, mypy and the import contracts"
	@echo "make test         lint, then the tests; PYTEST_ARGS='tests/test_docs.py' chooses some"
	@echo "make test-whole   the same, with every task in the tests of which CI takes a sample"
	@echo "make sweep        play random actions on every app, resuming; SWEEP_ARGS='--seeds 0-9' widens it"
	@echo "make bench        measure the installed wheel against its targets; BENCH_ARGS=check chooses one"
	@echo "make bundle       freeze the apps into dist/deskproof-apps/, for a guest with no Python"
	@echo "make image        a bootable qcow2 with the bundle; FLAVOUR=small leaves out the outside programs"
	@echo "make container    the same system as an OCI image; it takes FLAVOUR too"
	@echo "make test-images  build the images, boot them and do tasks in them"
	@echo "make test-debian13   make demo and make test in a Debian 13 root; it takes TARGETS and PYTEST_ARGS"
	@echo "make test-launches   launch 300 times on busy cores, and look for lost keys; it resumes"
	@echo "make test-audits     audit every task on 100 seeds of each split, and hunt shortcuts on 500; it resumes"
	@echo "make test-days       audit each working day at every level, which resumes, and solve it in the real programs"
	@echo "make test-looks      audit every task in our own apps under each look, at each scale and in Chinese; it resumes"
	@echo "make test-lessons    solve ten seeds of each lesson's task in its real program; it resumes"
	@echo "make test-replays    export each solution at three sizes of screen, and replay it under \`run\`; it resumes"
	@echo "make test-conformance  plant each defect in a test driver, and measure cua-driver and xdotool; it resumes"
	@echo "make test-windows    install Wine and a Windows Python, and test the apps and the bundle there; it resumes"
	@echo "make test-quiet      solve three seeds of each task in the background, by accessibility actions alone; it resumes"
	@echo "make test-harnesses  install Harbor, cua-bench and AgentEnv, and run exported tasks in them"
	@echo "make test-models     take a real small vision model through a trial, to a report"
	@echo "make clean        remove .venv, caches and the demo"

install: packages .venv/installed

demo: install
	rm -rf demo
	.venv/bin/python -P build/demo.py demo

lint: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	build/typecheck.sh
	build/imports.sh

test: install test-packages $(OPENENV)/installed lint bundle
	.venv/bin/pytest $(PYTEST_ARGS)

test-whole: export DESKPROOF_WHOLE = 1
test-whole: test

sweep: install
	.venv/bin/python tests/sweep/sweep.py all $(SWEEP_ARGS)

# Not from .venv: an editable install's finder slows every start of Python, the baseline's too, and flatters the ratios.
bench: install bundle
	@build/apt.sh chromium chromium-driver
	PYTHON=.venv/bin/python build/venv.sh $(BENCH)/venv
	rm -rf $(BENCH)/dist
	.venv/bin/python -P -m build --quiet --no-isolation --outdir $(BENCH)/dist
	$(BENCH)/venv/bin/python $(PIP_INSTALL) --compile --force-reinstall --no-deps $(BENCH)/dist/*.whl
	$(BENCH)/venv/bin/python $(PIP_INSTALL) --compile "$$(echo $(BENCH)/dist/*.whl)[models]"
	$(BENCH)/venv/bin/python $(PIP_INSTALL) --compile --requirement benchmarks/baselines.txt
	@# Python 3.11 puts setuptools into a new environment, and its .pth file slows the baseline in the same way.
	$(BENCH)/venv/bin/python -m pip --quiet --quiet uninstall --yes setuptools
	$(BENCH)/venv/bin/python -P benchmarks/run.py $(BENCH_ARGS)

bundle: install
	@build/apt.sh binutils
	.venv/bin/python build/bundle/freeze.py

image: bundle
	@build/apt.sh debian-archive-keyring e2fsprogs fdisk grub-common grub-pc-bin mmdebstrap qemu-system-x86 qemu-utils
	build/image/build.sh $(FLAVOUR)

container: bundle
	@build/apt.sh buildah debian-archive-keyring mmdebstrap
	build/container/build.sh $(FLAVOUR)

# Their files are not named test_*.py, so that `make test` does not collect them.
test-images: install
	@build/apt.sh podman runc
	$(MAKE) image container FLAVOUR=full
	$(MAKE) image FLAVOUR=small
	.venv/bin/pytest --capture=no tests/shipping/images/trial_*.py

test-debian13: export PYTEST_ARGS := $(PYTEST_ARGS)
test-debian13: .venv/bin/pip
	@build/apt.sh debian-archive-keyring git mmdebstrap
	build/debian13.sh make $(TARGETS) PYTEST_ARGS="$$PYTEST_ARGS"

test-audits: install
	.venv/bin/python tests/sweep/auditing.py $(AUDIT_ARGS)

test-days: install test-packages
	for level in 1 2 3; do .venv/bin/python tests/sweep/auditing.py --level $$level $(AUDIT_ARGS) || exit; done
	for level in 4 5; do .venv/bin/python tests/sweep/auditing.py --level $$level --seeds 30 --no-hunt $(AUDIT_ARGS) || exit; done
	DESKPROOF_EVERY_DAY=1 .venv/bin/pytest tests/tasks/days/test_real_windows.py

test-looks: install
	for option in $(LOOKS:%=look=%) $(SCALES:%=scale=%) language=zh; do for days in "" "--level 2"; do \
	  .venv/bin/python tests/sweep/auditing.py --set $$option $$days --own-apps --alternate --no-hunt --seeds 10 $(AUDIT_ARGS) || exit; \
	done; done

test-lessons: install test-packages
	.venv/bin/python tests/sweep/lessons.py $(LESSON_ARGS)

test-replays: install test-packages
	.venv/bin/python tests/sweep/replaying.py $(REPLAY_ARGS)

test-conformance: install test-packages
	.venv/bin/pytest --stepwise tests/deskproof/probing/trial_drivers.py

test-quiet: install test-packages
	.venv/bin/python tests/sweep/quiet.py $(QUIET_ARGS)
	DESKPROOF_IDLE_TRIALS=50 .venv/bin/pytest tests/guest/trial/test_recorder.py -k idle_trials

test-launches: install test-packages
	.venv/bin/python -P build/first_keys.py $(LAUNCH_ARGS)

test-windows: install $(WINDOWS)/deskproof
	.venv/bin/pytest tests/platforms/windows/trial_windows.py $(WINDOWS_ARGS)

test-harnesses: install test-packages
	$(MAKE) container FLAVOUR=full
	build/harnesses/harbor.sh
	build/harnesses/benches.sh

# PyTorch and the model have an environment of their own, and serve on loopback as a user's local server would.
test-models: install
	PYTHON=.venv/bin/python build/venv.sh $(MODELS)/venv
	$(MODELS)/venv/bin/python -m pip install --quiet --disable-pip-version-check --requirement tests/models/requirements.txt
	.venv/bin/pytest --capture=no tests/models/trial_smolvlm.py

clean:
	rm -rf .venv .cache .hypothesis demo dist *.egg-info

packages:
	@build/apt.sh $(call packages,build/packages.txt)

test-packages:
	@build/apt.sh $(call packages,build/test-packages.txt build/programs/*.txt)

# setuptools goes in first, since an isolated build would not take its pin.
.venv/installed: pyproject.toml build/constraints.txt .venv/bin/pip
	.venv/bin/python $(PIP_INSTALL) setuptools
	.venv/bin/python $(PIP_INSTALL) --no-build-isolation --editable '.[dev]'
	@touch $@

# OpenEnv's own client, for the tests of `serve`. It needs an older mcp than .venv has.
$(OPENENV)/installed: build/openenv.txt .venv/bin/pip
	PYTHON=.venv/bin/python build/venv.sh $(OPENENV)
	$(OPENENV)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile --requirement $<
	@touch $@

$(WINDOWS)/prepared: build/windows/prepare.sh | .venv/installed
	@build/apt.sh binutils wine wine64
	$<
	@touch $@

$(WINDOWS)/installed: pyproject.toml build/windows/requirements.txt build/constraints.txt $(WINDOWS)/prepared
	rm -rf $(WINDOWS)/python/Lib/site-packages
	.venv/bin/python $(PIP_INSTALL) $(FOR_WINDOWS) --platform win_amd64 --python-version 3.11 --only-binary :all: \
		'.[gym]' fonttools pyinstaller --requirement build/windows/requirements.txt
	@touch $@

# What passed with other sources must pass again.
$(WINDOWS)/deskproof: $(WINDOWS)/installed \
		$(shell find core apps guest checkers fixtures tasks deskproof build/bundle -type f -not -name '*.pyc')
	rm -rf $(WINDOWS)/passed .cache/setuptools
	.venv/bin/python $(PIP_INSTALL) $(FOR_WINDOWS) --no-deps .
	@touch $@

.venv/bin/pip:
	@build/venv.sh .venv
