# Where the field lies in the camera's picture. It holds until the camera is moved.
# corners_px: A's left, A's right, the far right, the far left. distortion: below 0 for a barrel lens.
format: 1
corners_px:
- [725.68, 101.69]
- [664.98, 902.68]
- [1236.69, 905.61]
- [1184.5, 105.79]
size: [1920, 1080]
distortion: -0.01204
half_width_mm: 435.008
gap_mm: 28.988
row_gap_mm: 10.113
card_width_mm: 52.0
card_height_mm: 73.0
error_mm: 2.959
start_s: 0.0
