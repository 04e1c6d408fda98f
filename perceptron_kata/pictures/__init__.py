"""The picture of a finding."""
