; Eat where there is plant, and otherwise walk toward the most. Breed when half full.
(prog2 (if< 1 (plant-here)
            (eat-veg)
            (prog3 (turn (plant-max)) (move) (eat-veg)))
       (mate-if< 4 (my-energy)))
