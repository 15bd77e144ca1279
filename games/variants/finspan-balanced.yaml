# Our own deck with its points evened out for two learned players. Only `points` differ.
#
# Finspan, tuned by
#   boardwright tune finspan --goal even-items --vary 'Fish.*.points=0..20' --players=2 --agents=learned --policies=3 --games=20000 --seed=1
# Searched over 160,011 games, then tested on 20,000 games each, 2 players; agents: learned; seed 1.
# The goal even-items is met. The spread of the items' effects goes from 4.0 to 1.6 percentage
# points (1.5 to 1.7); the aim is at most 2.0.
# One by one, the 3 fresh policies give 1.6 to 1.8. With their disagreement, the figure is known
# only to within 0.1.
# The mean of Fish.*.points goes from 4.1 to 5.8.
# The given values cannot bring Flathead Grey Mullet into line. A wider range or another field may
# meet the goal with fewer changes.
format: 1
extends: finspan
name: Balanced Finspan
components:
  Fish:
    items:
      black_cardinalfish: {points: 7}  # was 3
      cuckoo_wrasse: {points: 1}  # was 2
      garfish: {points: 9}  # was 4
      gilthead_seabream: {points: 11}  # was 4
      haddock: {points: 9}  # was 5
      muellers_pearlside: {points: 2}  # was 1
      sand_goby: {points: 0}  # was 1
      tompot_blenny: {points: 7}  # was 1
      abyssal_grenadier: {points: 3}  # was 4
      atlantic_cod: {points: 9}  # was 7
      atlantic_footballfish: {points: 1}  # was 2
      atlantic_hagfish: {points: 8}  # was 6
      atlantic_herring: {points: 9}  # was 5
      atlantic_torpedo: {points: 5}  # was 1
      atlantic_wolffish: {points: 9}  # was 5
      bairds_slickhead: {points: 7}  # was 4
      ballan_wrasse: {points: 7}  # was 4
      black_scabbardfish: {points: 4}  # was 3
      black_swallower: {points: 9}  # was 7
      blob_sculpin: {points: 5}  # was 4
      bluespine_unicornfish: {points: 8}  # was 6
      bluespotted_cornetfish: {points: 8}  # was 3
      bluespotted_ribbontail_ray: {points: 6}  # was 3
      bluestreak_cleaner_wrasse: {points: 8}  # was 5
      boarfish: {points: 7}  # was 3
      bull_shark: {points: 7}  # was 6
      bumphead_parrotfish: {points: 9}  # was 8
      capelin: {points: 6}  # was 2
      chinese_trumpetfish: {points: 9}  # was 3
      common_fangtooth: {points: 5}  # was 2
      cookiecutter_shark: {points: 5}  # was 4
      copperband_butterflyfish: {points: 6}  # was 1
      crested_bigscale: {points: 4}  # was 1
      crocodile_flathead: {points: 8}  # was 4
      deepsea_lizardfish: {points: 1}  # was 3
      emperor_angelfish: {points: 7}  # was 3
      european_pilchard: {points: 8}  # was 4
      flathead_grey_mullet: {points: 0}  # was 2
      flying_gurnard: {points: 6}  # was 4
      foxface_rabbitfish: {points: 6}  # was 1
      frilled_shark: {points: 6}  # was 2
      giant_frogfish: {points: 5}  # was 4
      giant_grouper: {points: 7}  # was 2
      giant_moray: {points: 3}  # was 5
      giant_oarfish: {points: 7}  # was 5
      glacier_lanternfish: {points: 5}  # was 2
      goblin_shark: {points: 8}  # was 7
      great_barracuda: {points: 8}  # was 3
      great_hammerhead: {points: 10}  # was 8
      greater_pipefish: {points: 3}  # was 7
      greater_weever: {points: 7}  # was 4
      greenland_halibut: {points: 3}  # was 4
      half_naked_hatchetfish: {points: 8}  # was 3
      humpback_anglerfish: {points: 6}  # was 3
      john_dory: {points: 6}  # was 3
      kitefin_shark: {points: 6}  # was 5
      long_snouted_seahorse: {points: 7}  # was 2
      longhorn_cowfish: {points: 9}  # was 5
      longnose_lancetfish: {points: 5}  # was 6
      longspine_snipefish: {points: 6}  # was 4
      lumpfish: {points: 6}  # was 3
      mahi_mahi: {points: 7}  # was 8
      mariana_snailfish: {points: 1}  # was 3
      megamouth_shark: {points: 11}  # was 9
      milkfish: {points: 7}  # was 5
      mirror_lanternfish: {points: 7}  # was 4
      moorish_idol: {points: 3}  # was 5
      northern_stargazer: {points: 12}  # was 7
      ocellaris_clownfish: {points: 8}  # was 4
      orange_roughy: {points: 7}  # was 4
      orbicular_batfish: {points: 6}  # was 4
      ornate_ghost_pipefish: {points: 5}  # was 3
      pacific_barreleye: {points: 9}  # was 4
      pacific_blackdragon: {points: 6}  # was 3
      pacific_blacksmelt: {points: 6}  # was 4
      peacock_flounder: {points: 8}  # was 2
      picasso_triggerfish: {points: 7}  # was 2
      pineconefish: {points: 8}  # was 4
      pygmy_seahorse: {points: 8}  # was 5
      razorfish: {points: 5}  # was 6
      red_lionfish: {points: 6}  # was 4
      red_scorpionfish: {points: 7}  # was 3
      redmouth_whalefish: {points: 7}  # was 6
      reef_stonefish: {points: 6}  # was 4
      ribbon_eel: {points: 9}  # was 8
      roundnose_grenadier: {points: 8}  # was 5
      sand_diver: {points: 8}  # was 3
      sargassum_fish: {points: 8}  # was 5
      shortfin_mako: {points: 9}  # was 10
      slender_snipe_eel: {points: 1}  # was 2
      sloanes_viperfish: {points: 7}  # was 4
      southern_sleeper_shark: {points: 6}  # was 8
      splendid_alfonsino: {points: 8}  # was 5
      spot_fin_porcupinefish: {points: 4}  # was 3
      spotted_wobbegong: {points: 7}  # was 4
      stoplight_loosejaw: {points: 6}  # was 3
      striped_eel_catfish: {points: 8}  # was 2
      striped_fangblenny: {points: 6}  # was 3
      swordfish: {points: 9}  # was 7
      telescopefish: {points: 5}  # was 1
      threadfin_dragonfish: {points: 4}  # was 2
      tiger_shark: {points: 6}  # was 7
      titan_triggerfish: {points: 7}  # was 5
      tripodfish: {points: 3}  # was 4
      turbot: {points: 4}  # was 3
      velvet_belly_lanternshark: {points: 4}  # was 6
      whale_shark: {points: 7}  # was 9
      zebra_shark: {points: 5}  # was 4
