# conda env create -f environment.yml, from this folder. Binder reads this file too.
name: srmlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.16
  - nbval
  - pip
  - pip:
      # pyproject.toml lists the libraries and their versions, once.
      - -e .
