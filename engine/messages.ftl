# Every message that the engine shows to players, in English. Copy the ones that your game uses into each
# language's file, and translate them. The engine does not read this file.

language-name = English

## Menus

menu-on = On
menu-off = Off
menu-select = Select
menu-back = Back
menu-cancel = Cancel

## The on-screen keyboard

menu-shift = Shift
menu-more = More
menu-space = Space
menu-delete = Delete
menu-done = Done
# One layout in each line, of up to 40 characters in rows of ten.
menu-keyboards =
    1234567890qwertyuiopasdfghjkl'zxcvbnm,.-
    !?@#$%&*()+=/\:;"_<>[]{"{}"}|~^`¡¿€£¥°§«»★♥♪
    àáâãäåæçčðèéêëěìíîïłñňòóôõöøœřšßùúûüýþžż
    абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђј

## Rebinding

menu-keyboard = Keyboard
menu-gamepad = Gamepad
menu-press-key = Press a key or mouse button
menu-press-button = Press a gamepad button
menu-rebind-help = Select a control to change it
menu-taken = { $control } was taken from { $action }
menu-shared = { $control } also works { $action }
menu-reserved = { $control } is reserved. Press another
menu-reset = Reset
menu-reset-question = Put all controls back to their defaults?

## Profiles

menu-profiles = Profiles
menu-playing = { $name } (playing)
menu-use-profile = Use
menu-new-name = New name
menu-create = Create
menu-name-exists = There is already a profile named { $name }
menu-delete-question = Delete this profile?
menu-delete-warning = All that { $name } has earned will be lost.

## Inventories

menu-pick-up = Move
menu-put-down = Place
menu-use-item = Use

## Names of controls. Any other follows the same rule: key-, mouse- or pad-, then its English name.

key-enter = Enter
key-esc = Esc
key-space = Space
key-left = Left
key-right = Right
key-up = Up
key-down = Down
key-left-shift = Left Shift
mouse-left = Mouse Left
mouse-wheel-up = Wheel Up
pad-cross = Cross
pad-d-pad-up = D-pad Up
pad-l-stick-left = L Stick Left

## Notices. $cause comes from the system or from a parser, and is not translated.

notice-replay-ended = The replay has ended. It ran on a copy of your saves, so nothing will be saved.
save-locked = Another copy of the game is using { $file }, so this one will not save. Close both and start again.
save-unwritable = Could not save { $file }: { $cause }.
save-unreadable = Could not read { $file }: { $cause }. It will not be overwritten.
save-newer = { $file } is from a newer version of the game. It will not be overwritten.
save-restored = { $file } could not be loaded ({ $cause }), so its backup was.
save-restored-and-kept = { save-restored } The damaged file is kept as { $kept }.
save-repaired = An invalid value in { $file } was reset ({ $cause }). The original is kept as { $kept }.
save-lost = A save is damaged ({ $cause }) and has no valid backup, so it was reset. It is kept as { $kept }.
save-unsupported = Could not save "{ $file }": { $cause }.
save-no-home = There is no home directory, so nothing will be saved.
