// Written by `train reversi`.
Calibration {
    midgame: [
        6.2196,
        -0.6672,
        -0.0543,
        -0.2392,
        0.2164,
    ],
    endgame: [
        7.7777,
        -0.4698,
        -1.1174,
    ],
    odds: [
        4.9115,
        0.5402,
        -0.1671,
    ],
}
