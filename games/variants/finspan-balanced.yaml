# Our own deck with its points evened out for two learned players. Only `points` differ.
#
# Finspan, tuned by
#   boardwright tune finspan --goal even-items --vary 'Fish.*.points=0..20' --players=2 --agents=learned --policies=3 --games=20000 --seed=1
# Searched over 220,014 games, then tested on 20,000 games each, 2 players; agents: learned; seed 1.
# The goal even-items is met. The spread of the items' effects goes from 4.0 to 2.0 percentage
# points (1.8 to 2.1); the aim is at most 2.0.
# One by one, the 3 fresh policies give 2.1 to 2.3. With their disagreement, the figure is known
# only to within 0.2.
format: 1
extends: finspan
name: Balanced Finspan
components:
  Fish:
    items:
      black_cardinalfish: {points: 6}  # was 3
      cuckoo_wrasse: {points: 1}  # was 2
      garfish: {points: 7}  # was 4
      gilthead_seabream: {points: 10}  # was 4
      haddock: {points: 7}  # was 5
      muellers_pearlside: {points: 2}  # was 1
      sand_goby: {points: 0}  # was 1
      striped_red_mullet: {points: 0}  # was 1
      tompot_blenny: {points: 6}  # was 1
      abyssal_grenadier: {points: 2}  # was 4
      atlantic_cod: {points: 8}  # was 7
      atlantic_hagfish: {points: 7}  # was 6
      atlantic_herring: {points: 7}  # was 5
      atlantic_mackerel: {points: 3}  # was 4
      atlantic_torpedo: {points: 4}  # was 1
      atlantic_wolffish: {points: 7}  # was 5
      bairds_slickhead: {points: 6}  # was 4
      ballan_wrasse: {points: 5}  # was 4
      basking_shark: {points: 11}  # was 12
      bigeye_trevally: {points: 2}  # was 3
      black_swallower: {points: 8}  # was 7
      blackbelly_rosefish: {points: 3}  # was 4
      blue_antimora: {points: 4}  # was 5
      blue_whiting: {points: 6}  # was 3
      bluespine_unicornfish: {points: 7}  # was 6
      bluespotted_cornetfish: {points: 6}  # was 3
      bluespotted_ribbontail_ray: {points: 4}  # was 3
      bluestreak_cleaner_wrasse: {points: 6}  # was 5
      boarfish: {points: 5}  # was 3
      brownsnout_spookfish: {points: 5}  # was 6
      capelin: {points: 4}  # was 2
      chinese_trumpetfish: {points: 7}  # was 3
      common_fangtooth: {points: 5}  # was 2
      cookiecutter_shark: {points: 5}  # was 4
      copperband_butterflyfish: {points: 5}  # was 1
      crested_bigscale: {points: 3}  # was 1
      crocodile_flathead: {points: 6}  # was 4
      deepsea_lizardfish: {points: 0}  # was 3
      emperor_angelfish: {points: 6}  # was 3
      european_pilchard: {points: 6}  # was 4
      european_sprat: {points: 3}  # was 2
      faceless_cusk: {points: 2}  # was 3
      flathead_grey_mullet: {points: 0}  # was 2
      flying_gurnard: {points: 5}  # was 4
      foxface_rabbitfish: {points: 5}  # was 1
      frilled_shark: {points: 5}  # was 2
      giant_grouper: {points: 6}  # was 2
      giant_moray: {points: 3}  # was 5
      giant_oarfish: {points: 6}  # was 5
      glacier_lanternfish: {points: 3}  # was 2
      great_barracuda: {points: 6}  # was 3
      great_white_shark: {points: 7}  # was 8
      greater_argentine: {points: 5}  # was 6
      greater_pipefish: {points: 2}  # was 7
      greater_weever: {points: 5}  # was 4
      greenland_halibut: {points: 3}  # was 4
      greenland_shark: {points: 7}  # was 8
      half_naked_hatchetfish: {points: 6}  # was 3
      humpback_anglerfish: {points: 5}  # was 3
      john_dory: {points: 5}  # was 3
      leafy_seadragon: {points: 6}  # was 7
      long_snouted_seahorse: {points: 5}  # was 2
      longhorn_cowfish: {points: 7}  # was 5
      longnose_lancetfish: {points: 4}  # was 6
      lumpfish: {points: 4}  # was 3
      mahi_mahi: {points: 6}  # was 8
      mandarinfish: {points: 3}  # was 4
      mariana_snailfish: {points: 5}  # was 3
      mirror_lanternfish: {points: 5}  # was 4
      moorish_idol: {points: 3}  # was 5
      northern_stargazer: {points: 9}  # was 7
      ocellaris_clownfish: {points: 6}  # was 4
      orange_roughy: {points: 5}  # was 4
      orbicular_batfish: {points: 5}  # was 4
      ornate_ghost_pipefish: {points: 4}  # was 3
      pacific_barreleye: {points: 7}  # was 4
      pacific_blackdragon: {points: 5}  # was 3
      pacific_blacksmelt: {points: 5}  # was 4
      pacific_sleeper_shark: {points: 7}  # was 8
      peacock_flounder: {points: 6}  # was 2
      pelican_eel: {points: 3}  # was 4
      picasso_triggerfish: {points: 5}  # was 2
      pineconefish: {points: 5}  # was 4
      pygmy_seahorse: {points: 6}  # was 5
      razorfish: {points: 3}  # was 6
      red_lionfish: {points: 5}  # was 4
      red_scorpionfish: {points: 5}  # was 3
      roundnose_grenadier: {points: 7}  # was 5
      sand_diver: {points: 6}  # was 3
      sargassum_fish: {points: 6}  # was 5
      sharptail_mola: {points: 6}  # was 7
      shortfin_mako: {points: 9}  # was 10
      slender_snipe_eel: {points: 1}  # was 2
      sloanes_viperfish: {points: 5}  # was 4
      southern_sleeper_shark: {points: 6}  # was 8
      southern_stingray: {points: 5}  # was 6
      splendid_alfonsino: {points: 6}  # was 5
      spotted_wobbegong: {points: 5}  # was 4
      stoplight_loosejaw: {points: 5}  # was 3
      striped_eel_catfish: {points: 6}  # was 2
      striped_fangblenny: {points: 5}  # was 3
      swordfish: {points: 8}  # was 7
      telescopefish: {points: 5}  # was 1
      threadfin_dragonfish: {points: 3}  # was 2
      tiger_shark: {points: 5}  # was 7
      tripodfish: {points: 3}  # was 4
      velvet_belly_lanternshark: {points: 3}  # was 6
      whale_shark: {points: 7}  # was 9
