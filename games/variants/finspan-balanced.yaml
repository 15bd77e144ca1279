# Our own deck with its points evened out for two learned players. Only `points` differ.
#
# Finspan, tuned by
#   boardwright tune finspan --goal even-items --vary 'Fish.*.points=0..20' --players=2 --agents=learned --policies=3 --games=20000 --seed=1
# Searched over 120,009 games, then tested on 20,000 games each, 2 players; agents: learned; seed 1.
# The goal even-items is met. The spread of the items' effects goes from 4.0 to 1.4 percentage
# points (1.3 to 1.5); the aim is at most 2.0.
# One by one, the 3 fresh policies give 1.5 to 1.6. With their disagreement, the figure is known
# only to within 0.1.
format: 1
extends: finspan
name: Balanced Finspan
components:
  Fish:
    items:
      black_cardinalfish: {points: 8}  # was 3
      cuckoo_wrasse: {points: 1}  # was 2
      garfish: {points: 9}  # was 4
      gilthead_seabream: {points: 12}  # was 4
      haddock: {points: 9}  # was 5
      muellers_pearlside: {points: 3}  # was 1
      sand_goby: {points: 0}  # was 1
      tompot_blenny: {points: 9}  # was 1
      atlantic_cod: {points: 10}  # was 7
      atlantic_hagfish: {points: 9}  # was 6
      atlantic_herring: {points: 10}  # was 5
      atlantic_torpedo: {points: 6}  # was 1
      atlantic_wolffish: {points: 10}  # was 5
      bairds_slickhead: {points: 8}  # was 4
      ballan_wrasse: {points: 7}  # was 4
      basking_shark: {points: 14}  # was 12
      black_scabbardfish: {points: 5}  # was 3
      black_swallower: {points: 11}  # was 7
      blackbelly_rosefish: {points: 5}  # was 4
      blob_sculpin: {points: 7}  # was 4
      blue_antimora: {points: 6}  # was 5
      bluespine_unicornfish: {points: 9}  # was 6
      bluespotted_cornetfish: {points: 9}  # was 3
      bluespotted_ribbontail_ray: {points: 6}  # was 3
      bluestreak_cleaner_wrasse: {points: 9}  # was 5
      boarfish: {points: 7}  # was 3
      brownsnout_spookfish: {points: 8}  # was 6
      bull_shark: {points: 8}  # was 6
      bumphead_parrotfish: {points: 11}  # was 8
      capelin: {points: 7}  # was 2
      chinese_trumpetfish: {points: 10}  # was 3
      common_fangtooth: {points: 6}  # was 2
      cookiecutter_shark: {points: 7}  # was 4
      copperband_butterflyfish: {points: 7}  # was 1
      crested_bigscale: {points: 4}  # was 1
      crocodile_flathead: {points: 9}  # was 4
      deepsea_lizardfish: {points: 1}  # was 3
      emperor_angelfish: {points: 8}  # was 3
      european_pilchard: {points: 9}  # was 4
      flathead_grey_mullet: {points: 0}  # was 2
      flying_gurnard: {points: 7}  # was 4
      foxface_rabbitfish: {points: 7}  # was 1
      frilled_shark: {points: 7}  # was 2
      giant_frogfish: {points: 6}  # was 4
      giant_grouper: {points: 8}  # was 2
      giant_oarfish: {points: 7}  # was 5
      glacier_lanternfish: {points: 5}  # was 2
      goblin_shark: {points: 10}  # was 7
      great_barracuda: {points: 9}  # was 3
      great_hammerhead: {points: 11}  # was 8
      greater_pipefish: {points: 3}  # was 7
      greater_weever: {points: 8}  # was 4
      greenland_shark: {points: 9}  # was 8
      half_naked_hatchetfish: {points: 9}  # was 3
      humpback_anglerfish: {points: 7}  # was 3
      john_dory: {points: 7}  # was 3
      kitefin_shark: {points: 7}  # was 5
      leafy_seadragon: {points: 9}  # was 7
      long_snouted_seahorse: {points: 8}  # was 2
      longhorn_cowfish: {points: 10}  # was 5
      longnose_lancetfish: {points: 5}  # was 6
      longspine_snipefish: {points: 7}  # was 4
      lumpfish: {points: 7}  # was 3
      mariana_snailfish: {points: 6}  # was 3
      megamouth_shark: {points: 12}  # was 9
      milkfish: {points: 8}  # was 5
      mirror_lanternfish: {points: 8}  # was 4
      moorish_idol: {points: 4}  # was 5
      northern_stargazer: {points: 12}  # was 7
      ocellaris_clownfish: {points: 8}  # was 4
      opah: {points: 8}  # was 5
      orange_roughy: {points: 8}  # was 4
      orbicular_batfish: {points: 7}  # was 4
      ornate_ghost_pipefish: {points: 5}  # was 3
      pacific_barreleye: {points: 10}  # was 4
      pacific_blackdragon: {points: 7}  # was 3
      pacific_blacksmelt: {points: 7}  # was 4
      palette_surgeonfish: {points: 4}  # was 3
      patagonian_toothfish: {points: 5}  # was 3
      peacock_flounder: {points: 8}  # was 2
      picasso_triggerfish: {points: 7}  # was 2
      pineconefish: {points: 8}  # was 4
      pygmy_seahorse: {points: 9}  # was 5
      rabbit_fish: {points: 6}  # was 5
      red_lionfish: {points: 7}  # was 4
      red_scorpionfish: {points: 8}  # was 3
      redmouth_whalefish: {points: 8}  # was 6
      reef_stonefish: {points: 6}  # was 4
      ribbon_eel: {points: 10}  # was 8
      roundnose_grenadier: {points: 9}  # was 5
      sand_diver: {points: 8}  # was 3
      sargassum_fish: {points: 9}  # was 5
      sharptail_mola: {points: 8}  # was 7
      sloanes_viperfish: {points: 8}  # was 4
      spiny_dogfish: {points: 2}  # was 1
      splendid_alfonsino: {points: 9}  # was 5
      spot_fin_porcupinefish: {points: 4}  # was 3
      spotted_wobbegong: {points: 7}  # was 4
      stoplight_loosejaw: {points: 7}  # was 3
      striped_eel_catfish: {points: 8}  # was 2
      striped_fangblenny: {points: 7}  # was 3
      swordfish: {points: 10}  # was 7
      telescopefish: {points: 6}  # was 1
      threadfin_dragonfish: {points: 5}  # was 2
      titan_triggerfish: {points: 7}  # was 5
      tropical_two_wing_flyingfish: {points: 2}  # was 1
      turbot: {points: 5}  # was 3
      velvet_belly_lanternshark: {points: 5}  # was 6
      zebra_shark: {points: 7}  # was 4
