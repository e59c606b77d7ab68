# Learned from "dig/cave.tmx". Every 2x2 square of a map is one that the samples below hold.
# A tile's weight multiplies how often it is picked, and 0 switches it off.
tileloom: 1
size: 40x18
retries: 3
tile_size: 16x16
tilesets:
  - {from: "../dig/cave.tmx", tileset: cave}
layers:
  - backdrop
  - rock
  - props
steps:
  - wfc:
      t50+46: {tiles: {backdrop: cave 50, rock: cave 46}}
      t50+48: {tiles: {backdrop: cave 50, rock: cave 48}}
      t50+47: {tiles: {backdrop: cave 50, rock: cave 47}}
      t51+46: {tiles: {backdrop: cave 51, rock: cave 46}}
      t50+49: {tiles: {backdrop: cave 50, rock: cave 49}}
      t50+33: {tiles: {backdrop: cave 50, rock: cave 33}}
      t50+12: {tiles: {backdrop: cave 50, rock: cave 12}}
      t50+41: {tiles: {backdrop: cave 50, rock: cave 41}}
      t50+4: {tiles: {backdrop: cave 50, rock: cave 4}}
      t50: {tiles: {backdrop: cave 50}}
      t50+53-m180: {tiles: {backdrop: cave 50, props: cave 53 mirrored turned 180}}
      t50+7: {tiles: {backdrop: cave 50, rock: cave 7}}
      t50+25: {tiles: {backdrop: cave 50, rock: cave 25}}
      t51+7: {tiles: {backdrop: cave 51, rock: cave 7}}
      t51+4: {tiles: {backdrop: cave 51, rock: cave 4}}
      t51+48: {tiles: {backdrop: cave 51, rock: cave 48}}
      t50+28: {tiles: {backdrop: cave 50, rock: cave 28}}
      t51: {tiles: {backdrop: cave 51}}
      t50+1: {tiles: {backdrop: cave 50, rock: cave 1}}
      t50+36: {tiles: {backdrop: cave 50, rock: cave 36}}
      t50+54: {tiles: {backdrop: cave 50, props: cave 54}}
      t50+55: {tiles: {backdrop: cave 50, props: cave 55}}
      t50+44: {tiles: {backdrop: cave 50, rock: cave 44}}
      t50+26: {tiles: {backdrop: cave 50, rock: cave 26}}
      t50+34: {tiles: {backdrop: cave 50, rock: cave 34}}
      t50+42: {tiles: {backdrop: cave 50, rock: cave 42}}
      t51+54: {tiles: {backdrop: cave 51, props: cave 54}}
      t50+5: {tiles: {backdrop: cave 50, rock: cave 5}}
      t50+40: {tiles: {backdrop: cave 50, rock: cave 40}}
      t50+10: {tiles: {backdrop: cave 50, rock: cave 10}}
      t50+2: {tiles: {backdrop: cave 50, rock: cave 2}}
      t51+33: {tiles: {backdrop: cave 51, rock: cave 33}}
      t50+45: {tiles: {backdrop: cave 50, rock: cave 45}}
      t50+11: {tiles: {backdrop: cave 50, rock: cave 11}}
      t50+53: {tiles: {backdrop: cave 50, props: cave 53}}
      t51+42: {tiles: {backdrop: cave 51, rock: cave 42}}
    # The tiles with no collision. To join them all, add "connected: open".
    tags:
      open: [t50, t50+53-m180, t51, t50+54, t51+54, t50+53]
    patterns:
      size: 2
      samples:
        - |
          t50+46 t50+48 t50+46 t50+47 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+47 t50+46 t50+46 t50+46 t50+47 t51+46 t51+46 t50+49 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t51+46 t50+46 t50+47 t50+46 t50+46 t50+48 t50+46 t50+46 t50+46 t50+46 t50+46
          t50+47 t50+46 t50+48 t50+33 t50+12 t50+12 t50+12 t50+12 t50+41 t50+46 t50+46 t50+46 t50+46 t50+33 t50+12 t50+12 t50+12 t50+12 t50+12 t50+12 t50+41 t50+46 t50+47 t50+46 t50+46 t50+47 t50+46 t50+46 t50+33 t50+12 t50+12 t50+12 t50+12 t50+41 t50+48 t50+46 t50+46 t50+46 t50+46 t50+46
          t50+49 t50+33 t50+12 t50+4 t50  t50+53-m180 t50  t50+53-m180 t50+7 t50+12 t50+12 t50+25 t50+12 t50+4 t50+53-m180 t50  t50  t50  t50  t50  t51+7 t50+12 t50+41 t50+46 t50+46 t50+48 t51+46 t50+33 t51+4 t50  t50+53-m180 t50  t50+53-m180 t50+7 t50+12 t50+41 t50+46 t50+46 t51+48 t50+47
          t50+46 t50+28 t50  t50  t51  t50  t50  t50  t50+53-m180 t50  t50  t50+1 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+7 t50+41 t50+46 t50+46 t50+33 t50+4 t51  t50  t50  t50  t51  t50  t50  t50+7 t50+41 t50+46 t50+48 t50+46
          t50+46 t50+28 t50  t50  t50  t50  t50  t50  t50  t50  t51  t51  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+36 t50+46 t50+46 t50+28 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+7 t50+41 t50+48 t50+49
          t50+46 t50+28 t50+54 t50  t51  t50  t50  t50  t50  t50  t51  t50  t50  t50  t50  t50  t50+55 t50+55 t50+55 t50  t50  t50  t50  t50+36 t50+46 t50+46 t50+28 t50  t50  t50  t50  t50  t50  t50  t50  t51  t50  t50+36 t50+46 t50+46
          t50+47 t50+44 t50+26 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+36 t50+46 t50+46 t50+44 t50+26 t50  t50  t50  t50+34 t50+42 t50+26 t50  t50  t50  t50+36 t50+46 t50+46
          t50+46 t50+47 t50+44 t50+26 t50  t50  t50+55 t50+55 t50+55 t50  t50  t50  t50  t51+54 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+36 t50+46 t50+46 t50+46 t50+28 t50  t50  t50+5 t50+40 t50+33 t50+10 t50+2 t50  t51  t50+7 t50+41 t50+46
          t50+48 t50+46 t51+33 t50+4 t50  t50  t50  t50  t50  t50  t50  t50  t50+54 t50+34 t50+42 t50+26 t50  t50  t50  t50  t50  t50  t50  t50+36 t50+46 t51+46 t50+46 t50+28 t50  t50  t50  t50+7 t50+4 t50+53-m180 t50  t51  t50  t50  t50+36 t50+46
          t50+46 t50+33 t50+4 t50  t50  t50  t50  t50  t50  t50  t51  t50  t50+34 t50+45 t50+46 t50+44 t50+26 t50  t50  t50  t50  t50  t50+34 t50+45 t50+46 t50+46 t50+46 t50+28 t50  t50  t50  t50  t50+53-m180 t50  t50  t50  t50  t50  t50+36 t50+46
          t50+46 t50+28 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+5 t50+11 t50+41 t50+46 t50+33 t50+10 t50+2 t50  t50  t50  t50+34 t50+45 t50+46 t50+47 t50+46 t50+33 t50+4 t50  t50  t50  t50  t50  t50  t50  t50+55 t50+55 t50  t50+36 t50+46
          t50+46 t50+28 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+7 t50+12 t50+4 t50  t51  t50  t50  t50  t50+36 t50+46 t50+46 t50+46 t50+46 t50+28 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+53 t50+36 t50+46
          t50+46 t50+44 t50+26 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+53-m180 t50  t50  t50  t50  t50  t50+34 t50+45 t50+47 t50+46 t50+46 t50+48 t50+28 t50  t50  t50  t50  t50  t50  t50  t50  t50  t50+54 t50+34 t50+45 t50+46
          t50+46 t50+46 t50+44 t51+42 t50+26 t50+53 t50  t50  t50  t50+54 t50  t50  t50  t50  t50+55 t50+55 t50  t50  t50  t50  t50+36 t50+46 t50+48 t50+48 t50+47 t50+46 t50+28 t50  t50  t50+54 t50+34 t50+26 t50  t50  t50  t50  t50+34 t50+45 t50+48 t50+46
          t50+46 t50+47 t50+46 t50+46 t50+44 t50+42 t50+26 t50  t50  t50+34 t50+26 t50+54 t50+54 t50  t50  t50  t50  t50  t50  t50  t50+36 t50+46 t51+46 t50+47 t50+46 t50+46 t50+44 t50+26 t50  t50+34 t50+45 t50+44 t50+26 t50  t50  t50+34 t50+45 t51+46 t50+46 t50+46
          t50+47 t50+46 t50+46 t50+46 t50+48 t50+46 t50+44 t50+42 t50+42 t50+45 t50+44 t50+42 t50+26 t50  t50  t50  t50  t50  t50+34 t50+42 t50+45 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+44 t50+42 t50+45 t50+46 t50+46 t50+44 t50+42 t50+42 t50+45 t50+46 t50+46 t50+46 t50+47
          t50+47 t50+47 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+47 t50+46 t50+44 t50+42 t50+42 t50+42 t51+42 t50+42 t50+45 t50+46 t50+46 t50+46 t50+47 t50+46 t50+48 t50+46 t50+47 t51+46 t50+47 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46 t50+46
          t50+46 t50+46 t50+47 t50+46 t50+47 t50+46 t50+46 t50+47 t50+46 t50+47 t50+46 t50+46 t50+46 t50+47 t50+46 t50+47 t50+46 t50+46 t50+47 t50+46 t50+46 t50+46 t50+46 t50+48 t50+46 t50+46 t50+46 t50+46 t50+46 t50+48 t50+46 t50+46 t50+46 t50+48 t50+48 t50+46 t50+46 t50+47 t50+46 t50+47
