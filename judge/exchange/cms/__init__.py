"""Tasks of CMS, in the form that has a task.yaml."""
