# Learned from the terrain set "cave" of "dig/cave.tsx".
# Edges are read clockwise, as up, right, down and left. Equal terrains fit.
tileloom: 1
size: 32x32
retries: 3
tile_size: 16x16
tilesets:
  - {from: "../dig/cave.tsx", tileset: cave}
layers:
  - ground
steps:
  - wfc:
      t0: {tiles: {ground: cave 0}, edges: [air air air, air air air, air air air, air air air]}
      t1: {tiles: {ground: cave 1}, edges: [air rock air, air air air, air air air, air air air]}
      t2: {tiles: {ground: cave 2}, edges: [air air air, air air air, air air air, air rock air]}
      t3: {tiles: {ground: cave 3}, edges: [air rock air, air air air, air air air, air rock air]}
      t4: {tiles: {ground: cave 4}, edges: [rock rock air, air air air, air air air, air rock rock]}
      t5: {tiles: {ground: cave 5}, edges: [air air air, air rock air, air air air, air air air]}
      t6: {tiles: {ground: cave 6}, edges: [air rock air, air rock air, air air air, air air air]}
      t7: {tiles: {ground: cave 7}, edges: [air rock rock, rock rock air, air air air, air air air]}
      t8: {tiles: {ground: cave 8}, edges: [air air air, air rock air, air air air, air rock air]}
      t9: {tiles: {ground: cave 9}, edges: [air rock air, air rock air, air air air, air rock air]}
      t10: {tiles: {ground: cave 10}, edges: [rock rock air, air rock air, air air air, air rock rock]}
      t11: {tiles: {ground: cave 11}, edges: [air rock rock, rock rock air, air air air, air rock air]}
      t12: {tiles: {ground: cave 12}, edges: [rock rock rock, rock rock air, air air air, air rock rock]}
      t13: {tiles: {ground: cave 13}, edges: [air air air, air air air, air rock air, air air air]}
      t14: {tiles: {ground: cave 14}, edges: [air rock air, air air air, air rock air, air air air]}
      t15: {tiles: {ground: cave 15}, edges: [air air air, air air air, air rock air, air rock air]}
      t16: {tiles: {ground: cave 16}, edges: [air rock air, air air air, air rock air, air rock air]}
      t17: {tiles: {ground: cave 17}, edges: [rock rock air, air air air, air rock air, air rock rock]}
      t18: {tiles: {ground: cave 18}, edges: [air air air, air rock air, air rock air, air air air]}
      t19: {tiles: {ground: cave 19}, edges: [air rock air, air rock air, air rock air, air air air]}
      t20: {tiles: {ground: cave 20}, edges: [air rock rock, rock rock air, air rock air, air air air]}
      t21: {tiles: {ground: cave 21}, edges: [air air air, air rock air, air rock air, air rock air]}
      t22: {tiles: {ground: cave 22}, edges: [air rock air, air rock air, air rock air, air rock air]}
      t23: {tiles: {ground: cave 23}, edges: [rock rock air, air rock air, air rock air, air rock rock]}
      t24: {tiles: {ground: cave 24}, edges: [air rock rock, rock rock air, air rock air, air rock air]}
      t25: {tiles: {ground: cave 25}, edges: [rock rock rock, rock rock air, air rock air, air rock rock]}
      t26: {tiles: {ground: cave 26}, edges: [air air air, air air air, air rock rock, rock rock air]}
      t27: {tiles: {ground: cave 27}, edges: [air rock air, air air air, air rock rock, rock rock air]}
      t28: {tiles: {ground: cave 28}, edges: [rock rock air, air air air, air rock rock, rock rock rock]}
      t29: {tiles: {ground: cave 29}, edges: [air air air, air rock air, air rock rock, rock rock air]}
      t30: {tiles: {ground: cave 30}, edges: [air rock air, air rock air, air rock rock, rock rock air]}
      t31: {tiles: {ground: cave 31}, edges: [rock rock air, air rock air, air rock rock, rock rock rock]}
      t32: {tiles: {ground: cave 32}, edges: [air rock rock, rock rock air, air rock rock, rock rock air]}
      t33: {tiles: {ground: cave 33}, edges: [rock rock rock, rock rock air, air rock rock, rock rock rock]}
      t34: {tiles: {ground: cave 34}, edges: [air air air, air rock rock, rock rock air, air air air]}
      t35: {tiles: {ground: cave 35}, edges: [air rock air, air rock rock, rock rock air, air air air]}
      t36: {tiles: {ground: cave 36}, edges: [air rock rock, rock rock rock, rock rock air, air air air]}
      t37: {tiles: {ground: cave 37}, edges: [air air air, air rock rock, rock rock air, air rock air]}
      t38: {tiles: {ground: cave 38}, edges: [air rock air, air rock rock, rock rock air, air rock air]}
      t39: {tiles: {ground: cave 39}, edges: [rock rock air, air rock rock, rock rock air, air rock rock]}
      t40: {tiles: {ground: cave 40}, edges: [air rock rock, rock rock rock, rock rock air, air rock air]}
      t41: {tiles: {ground: cave 41}, edges: [rock rock rock, rock rock rock, rock rock air, air rock rock]}
      t42: {tiles: {ground: cave 42}, edges: [air air air, air rock rock, rock rock rock, rock rock air]}
      t43: {tiles: {ground: cave 43}, edges: [air rock air, air rock rock, rock rock rock, rock rock air]}
      t44: {tiles: {ground: cave 44}, edges: [rock rock air, air rock rock, rock rock rock, rock rock rock]}
      t45: {tiles: {ground: cave 45}, edges: [air rock rock, rock rock rock, rock rock rock, rock rock air]}
      t46: {tiles: {ground: cave 46}, edges: [rock rock rock, rock rock rock, rock rock rock, rock rock rock]}
      t47: {tiles: {ground: cave 47}, weight: 0.15, edges: [rock rock rock, rock rock rock, rock rock rock, rock rock rock]}
      t48: {tiles: {ground: cave 48}, weight: 0.15, edges: [rock rock rock, rock rock rock, rock rock rock, rock rock rock]}
      t49: {tiles: {ground: cave 49}, weight: 0.03, edges: [rock rock rock, rock rock rock, rock rock rock, rock rock rock]}
