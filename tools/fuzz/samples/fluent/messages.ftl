# A comment.
-brand = { $case ->
   *[nominative] Grań
    [locative] Grani
}
    .gender = feminine
about = O { -brand(case: "locative") } { "\u0041\U01F600" }
coins = { $name } ma { $count ->
    [0] nic
    [one] monetę
    [few] { $count } monety
   *[many] { NUMBER($count, minimumFractionDigits: 2, maximumFractionDigits: 3) } monet
}
sword = Miecz
    .description = { sword }: { -brand.gender ->
       *[feminine] ostra
    }
    {{ about }} { 1.50 }
