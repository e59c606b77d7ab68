# Learned from "dig/cave.tmx". Each tile lists those that may stand to its right and below it.
# A weight biases each pick, and 0 switches the tile off.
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
      t50+46:  # 176 cells, first at (0, 0)
        tiles: {backdrop: cave 50, rock: cave 46}
        weight: 51.1
        neighbours:
          right: [t50+46, t50+48, t50+47, t51+46, t50+33, t51+48, t50+28, t50+44, t51+33]
          down: [t50+46, t50+48, t50+47, t51+46, t50+49, t50+33, t50+12, t50+41, t50+25, t51+48]
      t50+48:  # 18 cells, first at (1, 0)
        tiles: {backdrop: cave 50, rock: cave 48}
        weight: 6.19
        neighbours:
          right: [t50+46, t50+48, t50+47, t51+46, t50+49, t50+33, t50+28]
          down: [t50+46, t50+48, t50+47, t51+46, t50+12]
      t50+47:  # 32 cells, first at (3, 0)
        tiles: {backdrop: cave 50, rock: cave 47}
        weight: 13.7
        neighbours:
          right: [t50+46, t50+47, t51+46, t50+44]
          down: [t50+46, t50+48, t50+47, t50+49, t50+33, t50+12, t50+41]
      t51+46:  # 8 cells, first at (20, 0)
        tiles: {backdrop: cave 51, rock: cave 46}
        weight: 3.78
        neighbours:
          right: [t50+46, t50+47, t51+46, t50+49, t50+33]
          down: [t50+46, t50+33, t50+12, t50+41]
      t50+49:  # 3 cells, first at (22, 0)
        tiles: {backdrop: cave 50, rock: cave 49}
        weight: 8.26
        neighbours:
          right: [t50+46, t50+33]
          down: [t50+46, t50+47]
      t50+33:  # 10 cells, first at (3, 1)
        tiles: {backdrop: cave 50, rock: cave 33}
        weight: 1.74
        neighbours:
          right: [t50+12, t50+4, t51+4, t50+10]
          down: [t50+4, t51+4, t50+28]
      t50+12:  # 21 cells, first at (4, 1)
        tiles: {backdrop: cave 50, rock: cave 12}
        weight: 1.92
        neighbours:
          right: [t50+12, t50+41, t50+4, t50+25]
          down: [t50, t50+53-m180]
      t50+41:  # 10 cells, first at (8, 1)
        tiles: {backdrop: cave 50, rock: cave 41}
        weight: 2.34
        neighbours:
          right: [t50+46, t50+48]
          down: [t50+7, t51+7, t50+36]
      t50+4:  # 8 cells, first at (3, 2)
        tiles: {backdrop: cave 50, rock: cave 4}
        weight: 0.802
        neighbours:
          right: [t50, t50+53-m180, t51]
          down: [t50, t50+53-m180]
      t50:  # 274 cells, first at (4, 2)
        tiles: {backdrop: cave 50}
        weight: 3947
        neighbours:
          right: [t50, t50+53-m180, t50+7, t51+7, t51, t50+1, t50+36, t50+54, t50+55, t50+34, t51+54,
            t50+5, t50+53]
          down: [t50, t51, t50+54, t50+55, t50+26, t50+34, t50+42, t51+54, t50+5, t50+2, t50+53, t51+42]
      t50+53-m180:  # 9 cells, first at (5, 2)
        tiles: {backdrop: cave 50, props: cave 53 mirrored turned 180}
        weight: 270
        neighbours:
          right: [t50, t50+7]
          down: [t50, t51, t50+55]
      t50+7:  # 8 cells, first at (8, 2)
        tiles: {backdrop: cave 50, rock: cave 7}
        weight: 0.998
        neighbours:
          right: [t50+12, t50+41, t50+4]
          down: [t50, t50+53-m180]
      t50+25:  # 1 cell, first at (11, 2)
        tiles: {backdrop: cave 50, rock: cave 25}
        weight: 0.58
        neighbours:
          right: [t50+12]
          down: [t50+1]
      t51+7:  # 1 cell, first at (20, 2)
        tiles: {backdrop: cave 51, rock: cave 7}
        weight: 0.442
        neighbours:
          right: [t50+12]
          down: [t50]
      t51+4:  # 1 cell, first at (28, 2)
        tiles: {backdrop: cave 51, rock: cave 4}
        weight: 0.866
        neighbours:
          right: [t50]
          down: [t51]
      t51+48:  # 1 cell, first at (38, 2)
        tiles: {backdrop: cave 51, rock: cave 48}
        weight: 9.66
        neighbours:
          right: [t50+47]
          down: [t50+48]
      t50+28:  # 13 cells, first at (1, 3)
        tiles: {backdrop: cave 50, rock: cave 28}
        weight: 1.28
        neighbours:
          right: [t50, t50+54]
          down: [t50+4, t50+28, t50+44]
      t51:  # 12 cells, first at (4, 3)
        tiles: {backdrop: cave 51}
        weight: 248
        neighbours:
          right: [t50, t50+7, t51]
          down: [t50, t51]
      t50+1:  # 1 cell, first at (11, 3)
        tiles: {backdrop: cave 50, rock: cave 1}
        weight: 0.58
        neighbours:
          right: [t50]
          down: [t51]
      t50+36:  # 14 cells, first at (23, 4)
        tiles: {backdrop: cave 50, rock: cave 36}
        weight: 1.34
        neighbours:
          right: [t50+46]
          down: [t50+7, t50+36, t50+45]
      t50+54:  # 7 cells, first at (2, 5)
        tiles: {backdrop: cave 50, props: cave 54}
        weight: 210
        neighbours:
          right: [t50, t50+54, t50+34]
          down: [t50+26, t50+34, t50+42]
      t50+55:  # 10 cells, first at (16, 5)
        tiles: {backdrop: cave 50, props: cave 55}
        weight: 296
        neighbours:
          right: [t50, t50+55]
          down: [t50]
      t50+44:  # 14 cells, first at (1, 6)
        tiles: {backdrop: cave 50, rock: cave 44}
        weight: 2.17
        neighbours:
          right: [t50+26, t50+42, t51+42]
          down: [t50+46, t50+48, t50+47, t51+46, t50+33, t51+33]
      t50+26:  # 14 cells, first at (2, 6)
        tiles: {backdrop: cave 50, rock: cave 26}
        weight: 1.46
        neighbours:
          right: [t50, t50+54, t50+53]
          down: [t50+4, t50+28, t50+44, t50+10]
      t50+34:  # 13 cells, first at (31, 6)
        tiles: {backdrop: cave 50, rock: cave 34}
        weight: 1.65
        neighbours:
          right: [t50+26, t50+42, t50+45]
          down: [t50+36, t50+40, t50+45, t50+11]
      t50+42:  # 14 cells, first at (32, 6)
        tiles: {backdrop: cave 50, rock: cave 42}
        weight: 1.39
        neighbours:
          right: [t50+26, t50+42, t50+45, t51+42]
          down: [t50+46, t50+47, t50+33]
      t51+54:  # 1 cell, first at (13, 7)
        tiles: {backdrop: cave 51, props: cave 54}
        weight: 30
        neighbours:
          right: [t50]
          down: [t50+34]
      t50+5:  # 2 cells, first at (30, 7)
        tiles: {backdrop: cave 50, rock: cave 5}
        weight: 19.2
        neighbours:
          right: [t50+40, t50+11]
          down: [t50]
      t50+40:  # 1 cell, first at (31, 7)
        tiles: {backdrop: cave 50, rock: cave 40}
        weight: 30
        neighbours:
          right: [t50+33]
          down: [t50+7]
      t50+10:  # 2 cells, first at (33, 7)
        tiles: {backdrop: cave 50, rock: cave 10}
        weight: 2.67
        neighbours:
          right: [t50+2]
          down: [t50, t50+53-m180]
      t50+2:  # 2 cells, first at (34, 7)
        tiles: {backdrop: cave 50, rock: cave 2}
        weight: 4.16
        neighbours:
          right: [t50]
          down: [t50, t51]
      t51+33:  # 1 cell, first at (2, 8)
        tiles: {backdrop: cave 51, rock: cave 33}
        weight: 7.6
        neighbours:
          right: [t50+4]
          down: [t50+4]
      t50+45:  # 13 cells, first at (13, 9)
        tiles: {backdrop: cave 50, rock: cave 45}
        weight: 2.38
        neighbours:
          right: [t50+46, t50+48, t50+47, t51+46, t50+44]
          down: [t50+46, t50+48, t50+47, t51+46, t50+41]
      t50+11:  # 1 cell, first at (12, 10)
        tiles: {backdrop: cave 50, rock: cave 11}
        weight: 0.752
        neighbours:
          right: [t50+41]
          down: [t50]
      t50+53:  # 2 cells, first at (37, 11)
        tiles: {backdrop: cave 50, props: cave 53}
        weight: 60
        neighbours:
          right: [t50, t50+36]
          down: [t50+34, t50+42]
      t51+42:  # 2 cells, first at (3, 13)
        tiles: {backdrop: cave 51, rock: cave 42}
        weight: 0.413
        neighbours:
          right: [t50+26, t50+42]
          down: [t50+46]
    # The tiles with no collision. To join them all, add "connected: open".
    tags:
      open: [t50, t50+53-m180, t51, t50+54, t51+54, t50+53]
