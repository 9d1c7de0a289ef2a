# The game's text. For another language, copy this file to TAG.ftl and translate it, together with those messages of
# engine/messages.ftl that you need. The system's language chooses between the files.

language-name = English
default-profile-name = Wanderer
notice-bad-controls = The saved controls could not be used: { $cause }

## Menus

play = Play
continue = Continue
options = Options
controls = Controls
profiles = Profiles
menu-profiles = { profiles }
quit = Quit
back = Back
back-to-map = Back to map
back-to-title = Back to title
pause-title = Paused
pause-resume = Resume
pause-restart = Restart level

option-music = Music
option-effects = Effects
option-text-size = Text size
option-fullscreen = Fullscreen
option-scale = Scale
option-name = Name
option-shake = Screen shake
option-rumble = Rumble
option-ghosts = Ghosts
option-assists = Assists
option-speed = Game speed
option-invincible = Invincibility
scale-fill = Fill the window
scale-letterbox = Keep 16:9
scale-whole-number = Whole multiples

action-left = Left
action-right = Right
action-jump = Jump
action-drop = Slide, drop
action-pause = Pause
action-restart = Restart

## The map

map-totals = Beacons { $beacons } of { $total }   ·   Embers { $embers }
map-price = { $count } embers
card-best = Best time
card-assisted = Assisted time
card-earlier = Time on an earlier layout
card-no-time = Not yet set
card-medals = Medals
card-embers = Embers
card-no-embers = None found
card-locked = Locked
card-needs-road = Light a beacon on the road to it
card-needs-embers = A hard level. Find { $count } embers to open it

area-meadow = Lark Meadows
area-canyon = Ember Canyon
area-peaks = Moonlit Peaks

level-first-light = First Light
level-long-downs = The Long Downs
level-beetle-wood = Beetle Wood
level-toadstool-leap = Toadstool Leap
level-chimneys = The Chimneys
level-ropeway = The Ropeway
level-brittle-bridge = Brittle Bridge
level-howling-gap = Howling Gap
level-moth-crossing = Moth Crossing
level-glass-lake = Glass Lake
level-aurora-stair = Aurora Stair
level-summit = The Summit
level-old-stones = The Old Stones
level-kiln = The Kiln
level-knife-edge = Knife Edge

## In a level. { $left }, { $right }, { $jump }, { $drop } and { $restart } are the player's own controls.

ember-count = Embers { $count } of { $total }
sign-run = { $left } and { $right } to run
sign-jump = { $jump } to jump
sign-jump-higher = Hold { $jump } to jump higher
sign-drop = Stand on a ledge and press { $drop } to drop through
sign-slide = Hold { $drop } on a slope to slide
sign-speed = Speed carries you further. Slide, then jump at the edge
sign-ramp = Jump as you rise up a ramp to soar
sign-downslope = Land on a downslope with { $drop } held to keep your speed
sign-windmill = Catch a ride on the sails
sign-restart = { $restart } restarts the level at once
sign-beetle = Land on beetles. Hold { $jump } to bounce high
sign-tackle = A fast slide bowls beetles over
sign-spring = Toadstools throw you high
sign-flare = Your flame has grown. Press { $jump } in mid-air to flare
sign-charge = A large flame has a flare in it. The ground refills it
sign-wall = Jump at a wall, then { $jump } again to kick off it
sign-ember-refill = An ember refills your flare in mid-air
sign-crumble = These stones will not wait for you
sign-gust-against = Wait for the gust to drop
sign-gust-with = Jump with the gust
sign-moth = Bounce on moths. Each refills your flare, and soon returns
sign-ice = Ice keeps all your speed. Hold { $drop } down into the bowls
sign-aurora = The light comes and goes. Jump as it flickers
sign-wave = Run with the wave
sign-storm = The storm is coming. Slide!
act-shoulder = I  ·  The Shoulder
act-wall = II  ·  The Ice Wall
act-ridge = III  ·  The Last Ridge

## Results

results-title = Beacon lit
results-best = { $time }  ·  a new best
results-slower = { $time }  ·  best { $best }
results-assisted = { $time }  ·  assisted, so no medal
results-counts = Embers { $count } of { $total }   ·   Falls { $falls }
results-next = Next level
results-again = Run it again
medal-gold = { $level }  ·  gold
medal-silver = { $level }  ·  silver
medal-bronze = { $level }  ·  bronze

## Descent

descent = Descent
descent-summary =
    One life, endless mountains, and an avalanche.
    { $metres ->
        [0] The same seed gives a friend the same mountains.
       *[other] Your best is { $metres } m.
    }
descent-instruction = Hold { $right } and { $drop } to outrun the avalanche
descent-distance = { $metres } m
descent-status =
    { $metres ->
        [0] Seed { $seed }
       *[other] Seed { $seed }   ·   Best { $metres } m
    }
descent-new-best = A new best on this seed
descent-shorter = Your best on this seed is { $metres } m
descent-assisted = Assisted, so it sets no best
descent-start = Descend
descent-seed = Seed
descent-new-seed = New seed
descent-copy-link = Copy link
descent-copy-seed = Copy seed
descent-copied = Copied { $text }

## The ending. Cards are numbered from 1.

credits-1 = Daybreak
    .text =
        The last beacon burns, the storm is spent,
        and the valley can find its way home.
credits-2 = Design, art, music and code
    .text = The Ridgeline project
credits-3 = Made with
    .text =
        The Ridgeline toolkit
        Rust, SDL2 and OpenGL
credits-4 = Lettering
    .text =
        Ubuntu Light, by Dalton Maag
        DejaVu Sans, by the DejaVu fonts team
credits-5 = With thanks to
    .text =
        Alto's Adventure, for its mountains
        Celeste, for its forgiving jump
credits-thanks = Thank you for playing, { $name }
    .text =
        { $beacons ->
            [one] One beacon lit
           *[other] { $beacons } beacons lit
        } and { $embers ->
            [one] one ember found
           *[other] { $embers } embers found
        }
        Best times together: { $time }
ending-instruction = Hold { $right } and { $drop }, and slide home
ending-title = The end
ending-text = The mountains go on. Descent is now open on the title screen.
