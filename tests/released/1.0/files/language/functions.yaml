# Each function's value at 48 places, to the last bit.
tileloom: 1
generator: 1
size: 40x30
tilesets: {colors: {ground: "#c8b890"}}
fields:
  n: noise(9, 3, 0.4)
steps:
  - {set: open, where: n > 0.35}
  - {pick: start, where: open}
  - {scatter: tree, where: open, spacing: 4}
  - {distance: depth, from: not open}
  - {distance: clearance, from: not open, straight: true, limit: 8}
  - {field: shade, value: "blur(open, 3)"}
  - {place: probe, every: 5, at: [2, 2]}
  - {paint: ground, tile: ground, where: open}
entities:
  probe:
    computed:
      noise: n
      operators: (n ^ 1.7 + x % 7 - y / 3) * -n
      choice: if(chance(0.5), min(n, 0.5), max(n, 0.5))
      rounded: abs(floor(-9 * n)) + 10 * round(9 * n) + 100 * ceil(9 * n)
      root: sqrt(n)
      circle: sin(360 * n) + 2 * cos(360 * n)
      limited: clamp(n, 0.4, 0.6) + saturate(3 * n - 1)
      mixed: lerp(2, 5, n) + inverse_lerp(0.2, 0.9, n) + smoothstep(0.3, 0.7, n)
      curve: curve(n, 0, 1, 0.5, 4, 1, 2)
      place: radial + border + map_width / map_height
      within: within(5, 5, 20, 10)
      random: random()
      beside: at(n, 2, -1)
      near: near(tree, 2) + 2 * inside(open, 2) + 4 * removable(open)
      counts: neighbours(open) + 10 * nearby(any_marker, 4)
      spread: shade + dilate(n, 2)
      slope: slope(n)
      slope_angle: slope_angle(n)
      curvature: curvature(n)
      edges: sobel(n) + antialias(n)
      walk: walk(start, open)
      reachable: reachable(start, open)
      depth: depth
      clearance: clearance
require:
  - count(probe) == 48
  - lowest(n) < highest(n, open)
