; Attack whoever is here and eat what falls. Alone, walk toward the crowd.
(if< 0 (animal-here)
     (prog3 (attack) (eat-meat) (mate-if< 6 (my-energy)))
     (prog3 (eat-meat) (turn (animal-max)) (move)))
