// Written by `train reversi`.
Calibration {
    midgame: [
        6.2278,
        -0.0257,
        -0.3681,
        -0.3241,
        0.2079,
    ],
    endgame: [
        7.6953,
        -0.4354,
        -1.1173,
    ],
    odds: [
        5.3526,
        0.2598,
        -0.2527,
    ],
}
