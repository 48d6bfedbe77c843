"""One class and one YAML file for each `method=`."""
