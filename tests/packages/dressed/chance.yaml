tileloom: 1
size: 70x20
steps:
  - {automaton: air, fill: 0.5}
  - dress: chance.tmx
    paint:
      plan: {art 0: air, art 1: not air}
