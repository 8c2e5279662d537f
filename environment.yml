# conda env create -f environment.yml, from this folder. pyproject.toml lists the packages.
name: agent-app
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.14
  - pip
  - pip:
      - -e .
