game: fenland.yaml
tests:
  huts are not built side by side:
    choices:
      - p0: site_0_0_n
      - {p1: site_0_m1_ne, not_offered: [site_0_0_n, site_0_0_ne, site_m1_0_ne, site_m1_1_ne]}

  a hut gives one of its goods, and the rest is bought:
    start: &turn {phase: play, turn: p0}
    given: {table: {site_0_0_n: {owner: p0}}}        # between clay and peat
    choices: [p0: dyke dyke_0_0_ne]
    expect: {state: {p0: {coins: 2}, table: {dyke_0_0_ne: {owner: p0}}}}

  a hall gives two:
    start: *turn
    given: {table: {site_0_0_n: {owner: p0, is_hall: true}}, p0: {coins: 0}}
    choices:
      - p0: dyke dyke_0_0_ne
        offered: [dyke dyke_0_0_ne, dyke dyke_0_0_nw, dyke dyke_m1_1_e, fish]
    expect: {state: {p0: {coins: 0}}}

  a building at the end of anyone's dykes can be hired for one build:
    start: *turn
    given:
      table:
        site_0_0_n: {owner: p0}
        site_1_m1_n: {owner: p1}                    # between reed and peat
        site_0_m1_n: {owner: p1}
        dyke_0_0_ne: {owner: p0}
        dyke_0_0_e: {owner: p1}
    choices:
      - {p0: hire site_1_m1_n, offered: [hire site_1_m1_n, decline]}
      - p0: dyke dyke_0_0_nw
    expect: {state: {p0: {coins: 3, hired: []}, p1: {coins: 5}}}

  the lake gives more fish:
    start: *turn
    given: {table: {site_0_0_n: {owner: p0}, site_1_0_ne: {owner: p1}}}
    choices: [p0: fish, p1: fish]
    expect: {state: {p0: {coins: 7}, p1: {coins: 6}}}

  a rival's hut breaks the longest dyke:
    start: *turn
    given:
      table:
        site_1_m1_n: {owner: p1}
        dyke_0_0_nw: {owner: p0}
        dyke_0_0_ne: {owner: p0}
        dyke_0_0_e: {owner: p0}
        dyke_1_m1_nw: {owner: p0}
        site_m1_0_ne: {owner: p0, is_hall: true}
    expect: {score: {p0: {longest_dyke: 3, buildings: 5}, p1: {buildings: 2}}}
