# Translated by a language model, and not reviewed by a native speaker.
language-name = Español

title = Emberdeep
    .text =
        Enciende los cuatro braseros.
        WASD anda y Espacio dispara.
        Q lanza una nova.
victory = ¡Arde el fuego!
    .text = Te espera un piso más profundo, con monstruos más rápidos.
defeat = Vence la oscuridad
    .text = Conservas lo que has encontrado.
play = Jugar
players = { $count ->
    [one] Un jugador
   *[other] Dos jugadores
}
paused = Pausa
inventory = Inventario
options = Opciones
language = Idioma
quit = Salir
stay = Quedarse
close = ¿Salir de la mazmorra?
    .text = El inventario se guarda, pero este piso no.
controls = Controles
    .text =
        Jugador 1: WASD, Espacio dispara, Q nova, E habla.
        Jugador 2: flechas, / dispara, . nova, coma habla.
        Mando: palanca izquierda, gatillo derecho, X y A.
        Mantén el botón del ratón para apuntar. Esc abre el inventario.

status = Piso { $depth }: { $count ->
    [0] el camino está abierto
    [one] queda un brasero
   *[other] quedan { $count } braseros
}
talk = { $control }: Hablar

keeper = El guardián
    .quest = Son quinientos, y todos te huelen. Seguirán viniendo hasta que los cuatro braseros vuelvan a arder. Busca en las esquinas del mapa.
    .advice = Estos muros son viejos. Si un pasillo está bloqueado, ¡ábrete paso a disparos!
ask-for = { $item ->
    [bomb] Dame una bomba.
   *[potion] Dame una poción.
}
farewell = Adiós.

potion = Poción
    .text = Restaura toda la salud.
bomb = Bomba
    .text = Destruye los monstruos y muros cercanos.
scroll = Pergamino
    .text = Recarga la nova.
gem = Gema
    .text = Cada diez amplían tu abanico de rayos, hasta treinta.

menu-back = Volver
menu-select = Elegir
menu-cancel = Cancelar
menu-pick-up = Mover
menu-put-down = Colocar
menu-use-item = Usar
key-enter = Intro
