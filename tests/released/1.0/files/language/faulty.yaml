tileloom: 1
steps:
  - {set: land, where: no_such_field > 0}
