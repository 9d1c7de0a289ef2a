language-name = English

title = Emberdeep
    .text =
        Light the four braziers.
        WASD walks and Space fires.
        Q casts a nova.
victory = The fires burn!
    .text = A deeper floor awaits, and its monsters are faster.
defeat = The dark wins
    .text = You keep what you have found.
play = Play
players = { $count ->
    [one] One player
   *[other] Two players
}
paused = Paused
inventory = Inventory
options = Options
language = Language
quit = Quit
stay = Stay
close = Leave the dungeon?
    .text = Your inventory is saved, but this floor is not.
controls = Controls
    .text =
        Player 1: WASD, Space to fire, Q for a nova, E to talk.
        Player 2: arrows, / to fire, . for a nova, comma to talk.
        Gamepad: left stick, right trigger, X and A.
        Hold the mouse button to aim. Esc opens the inventory.

status = Floor { $depth }: { $count ->
    [0] the way is open
    [one] one brazier left
   *[other] { $count } braziers left
}
talk = { $control }: Talk

keeper = The keeper
    .quest = Five hundred of them, and every one can smell you. They will keep coming until the four braziers burn again. Look in the corners of your map.
    .advice = These walls are old. If a corridor is blocked, shoot your own way through!
ask-for = { $item ->
    [bomb] Spare me a bomb.
   *[potion] Spare me a potion.
}
farewell = Farewell.

potion = Potion
    .text = Restores all health.
bomb = Bomb
    .text = Destroys nearby monsters and walls.
scroll = Scroll
    .text = Recharges the nova.
gem = Gem
    .text = Every ten widen your fan of bolts, up to thirty.

menu-back = Back
