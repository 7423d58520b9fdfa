# The fonts hold only this file's Hangul. After changing any text, make them again in this folder from Noto Sans KR
# (npm pack @expo-google-fonts/noto-sans-kr): the title's from SemiBold with --text, and the other so:
#   pyftsubset NotoSansKR_400Regular.ttf --text-file=circuit-breaker.yaml --no-hinting \
#     --layout-features='' --name-IDs='*' --output-file=fonts/NotoSansKR-Subset.ttf
title: 세 번 실패하면 끊는다
hint: 서비스를 고장 내거나 고쳐 보세요. 끊긴 회로는 시험 요청 하나가 성공해야 다시 이어집니다.
about: >-
  서킷 브레이커를 나이프 스위치로 그렸습니다. 공 하나가 요청 하나이고, 닫힌 스위치의 두 날은 서비스로 가는
  다리입니다. 요청이 실패할 때마다 래칫이 한 칸 돌아 빗장을 당기고, 성공하면 빗장은 제자리로 돌아갑니다.
  세 번 연속 실패하면 빗장이 빠져 스프링이 날을 들어 올립니다. 열린 동안 요청은 서비스에 닿지 않고 곧바로
  거절됩니다. 타이머가 다 돌면 반열림 상태가 되어 날을 내리고 시험 요청 하나만 보냅니다. 그 요청이 성공하면
  회로는 닫히고, 실패하면 다시 열립니다.
number: 9
lang: ko
words: { play: 재생, pause: 일시 정지, tour: 둘러보기, restart: 처음으로, stopped: 그림이 멈췄습니다, figure: 그림 }
fonts: [fonts/NotoSansKR-Subset.ttf, fonts/NotoSansKR-Title.ttf]
facts:
  threshold: { value: 3, unit: 회 연속 실패, source: 이 예제를 위해 정한 값 }
  gap: { value: 0.7, unit: 초마다 요청 하나, source: 이 예제를 위해 정한 값 }

sizes:
  ball: 10
  way: 11                       # the bore that a ball runs in
  track: 78                     # the height of a ball that rolls on the two blades
  rail: track - ball / 2        # and of its underside
  hinge_x: 24
  hinge_z: 67.5
  jaw_x: -68
  gate_x: -102
  feed_x: -142
  drop_x: -28
  swing: 50
  plane: -22                    # of the latch: the arm, the bolt and the pinion
  wheel_x: 96
  wheel_z: 47
  notch: 24 * pi / 16           # the bolt's travel for one tooth of the ratchet
  names: ["'닫힘'", "'열림'", "'반열림'"]

inputs:
  broken: { toggle: 서비스 고장, start: true, part: service }
  cooldown: { slider: [2, 6], step: 1, start: 4, label: 대기 시간, unit: 초, part: knob }
state:
  mode: 1                       # 0 is closed, 1 open, 2 half-open
  failures: threshold
  left: cooldown * 0.75         # on the timer
  up: true                      # where the blades should be, which waits for the balls to get clear
  raised: true
  sent: 1
  flying: 0
  tried: false
  barred: false
  refused: 0
  due: 0.5
eased:
  click:  { to: "up || raised ? threshold : min(failures, threshold - 1)", time: 0.2 }
  lift:   { to: "up && click == threshold ? swing : 0", time: 0.35 }
  bar:    { to: "barred ? 1 : 0", time: 0.12 }
  needle: { to: left, speed: 16 }
rules:
  - { every: dt, if: mode == 1, do: "left = max(0, min(left, cooldown) - dt)" }
  - { every: dt, if: mode == 1 && left == 0, do: mode = 2; failures = threshold - 1; tried = false }
  - { every: dt, do: raised = lift > 0 }
  - { every: dt, if: flying == 0, do: up = mode == 1 }
  - every: dt
    if: "t >= due && up == (mode == 1) && lift == (up ? swing : 0) && bar == 0 && !(mode == 2 && tried)"
    do: sent += 1; due = t + gap; tried = mode == 2
always: ["lift == 0 || click == threshold", failures <= threshold, "mode != 2 || flying <= 1 || up"]
readouts:
  - label: 회로
    text: "{names[mode]}"
    note: "{mode == 1 ? ceil(left) + '초 뒤 시험' : mode ? '하나만 통과' : '모두 통과'}"
    tone: "mode == 1 ? 'alert' : 'accent'"
  - { label: 연속 실패, text: "{mode ? threshold : failures}", note: "회 ({mode == 2 ? '다시 실패하면' : threshold + '회면'} 차단)" }
  - { label: 즉시 거절, text: "{refused}", note: 건 }
tour:
  - { say: "열림: 요청은 고장 난 서비스를 기다리지 않고 곧바로 거절됩니다.", wait: 2.4, expect: mode == 1 && refused > 1 }
  - { say: "반열림: 타이머가 다 돌면 시험 요청 하나만 건너갑니다.", set: { broken: false }, wait: 1.85, expect: mode == 2 && barred && flying == 1 }
  - { say: "닫힘: 시험이 성공하면 래칫이 풀리고 모든 요청이 통과합니다.", wait: 5.75, expect: mode == 0 && click == 0 }
  - { say: 다시 고장이 나면 실패마다 래칫이 돌고 세 번째에 스위치가 열립니다., set: { broken: true }, wait: 4.5, expect: mode == 1 && lift == swing }

components:
  insulator:                    # a ribbed post on a screwed foot; its top is 42 up
    parts:
      foot: { box: [26, 26, 3], round: 4, chamfer: 0.6, material: metal }
      screw: { screw: { d: 2.2 }, on: foot.top, corners: 3.8 }
      post:
        lathe: [[0, 0], [8, 0], [7, 6], [11, 8], [11, 11], [7, 14], [7, 17], [11, 19], [11, 22], [7, 25], [7, 28], [11, 30], [11, 33], [8, 36], [0, 36]]
        on: foot.top
      cap: { box: [20, 22, 3], round: 3, chamfer: 0.5, on: post.top, material: metal }

parts:
  base: { plate: { size: [338, 108] }, at: [3, -4] }
  legend: { nameplate: { text: 서킷 브레이커, size: 5.8, length: 60 }, on: base.top, at: [-40, -38] }

  # The inlet. The timer's pin drops behind the trial request and holds back the rest.
  riser: { flange: { d: 15 }, at: [feed_x, 0, 14] }
  main: { cylinder: { d: 15, h: 52 }, at: [feed_x, 0, 14], material: metal }
  head:
    cylinder: { d: 20, h: 24 }
    chamfer: 1.4
    on: main.top
    add: { spigot: { cylinder: { d: 17, h: 12 }, axis: x, in: center, at: [6, 0, 0] } }
    cut: { bore: { cylinder: { d: way, h: 20 }, axis: x, in: center, at: [3.5, 0, 0] } }
  inlet:
    cylinder: { d: 15, h: 52, bore: way }
    axis: x
    anchor: left
    at: [feed_x + 12, 0, track]
    material: glass
    cut: { hole: { cylinder: { d: 5, h: 6 }, axis: z, in: top, at: [gate_x - feed_x - 38, 0] } }
  gland: { nut: { d: 8, h: 5 }, on: head.top }
  neck: { pipe: { d: 7.6, bend: 12 }, from: head.top, to: clock.left, material: metal }
  clock: { cylinder: { d: 38, h: 12 }, axis: y, chamfer: 1, anchor: center, at: [gate_x, 0, 134], cut: { guide: { box: [4.3, 4.3, 26], in: bottom } } }
  timer: { dial: { d: 46, depth: 6, value: needle, high: 6, divisions: 6, sweep: 300 }, on: clock.front }
  stop:
    lathe: [[0, 0], [1, 0], [2, 2], [2, 13], [4, 13], [4, 16], [2, 16], [2, 48], [0, 48]]
    at: [gate_x, 0, track + 6.5]
    material: dark
    slide: { axis: z, by: -9 * bar, range: [-9, 0] }

  # The switch. Its two blades are the rails of a bridge.
  pillar: { use: insulator, repeat: 2, at: ["i ? hinge_x : jaw_x", 0, 14] }
  jaw:
    extrude: { h: 12, outline: [[-8, 0], [8, 0], [8, 17], [10.6, 22], [8.6, 23], [5.7, 17.6], [5.7, 4], [-5.7, 4], [-5.7, 17.6], [-8.6, 23], [-10.6, 22], [-8, 17]] }
    axis: x
    round: 0.6
    at: [jaw_x, 0, 56]
    material: metal
  cheek:
    extrude: { h: 3, outline: [{ circle: 17 }, { rect: [17, 11.5], at: [0, -5.75] }, { circle: 5.2, cut: true }] }
    axis: y
    chamfer: 0.4
    repeat: 2
    anchor: origin
    at: [hinge_x, 14.6 * i - 7.3, hinge_z]
    material: metal
  axle:
    cylinder: { d: 5, h: 39 }
    axis: y
    chamfer: 0.5
    anchor: back
    at: [hinge_x, 12, hinge_z]
    material: metal
    turn: { axis: y, by: lift, range: [0, swing] }
  blade:
    extrude: { h: 2.4, outline: [{ circle: 13 }, { points: [[0, -6.5], [0, 6.5], [-99, 6.5], [-99, -2], [-94.5, -6.5]] }, { circle: 5.1, cut: true }] }
    axis: y
    repeat: 2
    anchor: origin
    at: [hinge_x, 8.8 * i - 4.4, hinge_z]
    rides: axle
    material: dark
  yoke:                         # an arch, so that the balls pass under the grip
    extrude: { h: 7, outline: [[-8.6, 0], [-5.6, 0], [-5.6, 10], [-6.4, 12], [-6.4, 19], [-3, 23], [3, 23], [6.4, 19], [6.4, 12], [5.6, 10], [5.6, 0], [8.6, 0], [9.4, 12], [9.4, 22], [4.5, 34], [-4.5, 34], [-9.4, 22], [-9.4, 12]] }
    axis: x
    at: [jaw_x + 12, 0, hinge_z - 5.5]
    rides: axle
    material: metal
  grip:
    lathe: [[0, 0], [4, 0], [4, 2], [2.6, 4], [4.4, 26], [3.4, 30], [0, 30]]
    axis: -x
    on: yoke.left
    at: [0, 0, 12.5]
    material: dark
  # The spring pulls a plunger that is geared to the axle. It keeps one direction, so the audit can prove it.
  gearbox: { box: [30, 18, 20], axis: y, round: 4, chamfer: 0.6, anchor: front, at: [hinge_x, 8.8, hinge_z], cut: { seat: { box: [6, 4, 6], in: front }, well: { cylinder: { d: 5.2, h: 17 }, axis: z, in: top, at: [-8, 3] } } }
  closer: { lathe: [[0, 0], [8, 0], [8, 3], [6.5, 3], [6.5, 5], [8, 5], [8, 8], [6.5, 8], [6.5, 10], [8, 10], [8, 14], [6.5, 16], [0, 16]], name: reclosing motor, on: gearbox.back, at: [6, 0, 0], material: metal }
  plunger: { lathe: [[0, 0], [2.5, 0], [2.5, 18], [5.5, 18], [5.5, 21], [0, 21]], on: gearbox.top, at: [-8, 3, -16], material: dark, slide: { axis: z, by: lift / 5, range: [0, swing / 5] } }
  column: { cylinder: { d: 6, h: 62 }, chamfer: 0.6, on: gearbox.top, at: [9, 3], material: metal }
  hook: { extrude: { h: 5, outline: [{ circle: 12 }, { rect: [17, 12], at: [-8.5, 0] }, { circle: 12, at: [-17, 0] }, { circle: 6.1, cut: true }] }, chamfer: 0.6, anchor: origin, in: column.top, at: [0, 0, -5.5] }
  keeper: { screw: { d: 3.4, head: hex }, on: hook.top, at: [-8.5, 0] }
  coil: { spring: { d: 9, turns: 8, wire: 1.1 }, from: plunger.top, to: { on: hook.bottom, at: [-8.5, 0] }, material: metal }
  funnel: { hopper: { d: 30, h: 24, bore: way + 1 }, at: [drop_x, 0, 14] }

  # The latch. Each failure draws the bolt back one notch, and the third lets the arm fall past it.
  arm:
    extrude: { h: 5, outline: [{ circle: 11 }, { points: [[-4, -3], [19, -31.8], [36, -31.8], [36, -28.5], [23, -25], [4, 4]] }, { circle: 5.1, cut: true }] }
    axis: y
    anchor: origin
    at: [hinge_x, plane, hinge_z]
    rides: axle
    material: dark
  bed: { box: [70, 36, 3], round: 4, chamfer: 0.6, at: [83, plane - 1, 14], material: metal }
  holdfast: { screw: { d: 3.4 }, on: bed.top, repeat: 2, step: [58, 0], at: [0, -12] }
  frame:
    extrude: { h: 4, outline: [{ points: [[-17, 0], [17, 0], [9, wheel_z - 14], [-9, wheel_z - 14]] }, { circle: 19, at: [0, wheel_z - 17] }] }
    axis: y
    anchor: origin
    at: [wheel_x, plane + 14.4, 17]
  counter: { ratchet: { d: 46, h: 4, bore: 5, value: click }, axis: -y, anchor: axle, at: [wheel_x, plane + 8, wheel_z] }
  spindle: { cylinder: { d: 5, h: 17 }, axis: y, chamfer: 0.5, anchor: back, at: [wheel_x, plane + 12.4, wheel_z], material: metal }
  pinion: { gear: { teeth: 12, module: 2, bore: 5.2 }, axis: -y, anchor: origin, at: [wheel_x, plane, wheel_z], material: dark, turn: { axis: y, about: origin, by: -22.5 * click, range: [-67.5, 0] } }
  rack: { rack: { teeth: 6, module: 2, value: notch * click }, axis: -y, anchor: pitch, at: [wheel_x - 2 * pi, plane, wheel_z - 12], material: metal }
  bolt:
    box: [23.6, 5, 8.5]
    anchor: right
    at: [wheel_x - 8 * pi - 0.1, plane, wheel_z - 15.85]
    material: "click > 0 ? 'alert' : 'dark'"
    slide: { axis: x, by: notch * click, range: [0, threshold * notch] }
  sill: { box: [64, 7, wheel_z - 37.25], round: 1.5, at: [83, plane, 17], marks: [{ text: "{i}", repeat: threshold + 1, on: front, at: [i * notch - 12.2, 0, 0], size: 5.5 }] }

  outlet: { cylinder: { d: 15, h: 89, bore: way + 1 }, axis: x, anchor: left, at: [hinge_x + 11, 0, track + 1], material: glass }
  ferrule: { cylinder: { d: 17.6, h: 7, bore: 15.1 }, axis: x, chamfer: 0.5, in: outlet.left, material: metal }
  plinth: { box: [40, 42, 3], round: 5, chamfer: 0.6, at: [142, 3, 14], material: metal }
  service:
    box: [36, 38, 84]
    round: 4
    chamfer: 1
    on: plinth.top
    cut:
      port: { box: [16, way + 1, way + 1], in: left, at: [0, -3, 20] }
      vent: { box: [1, 24, 2], in: right, repeat: 6, step: [0, 0, 6], at: [0, 0, -16] }
    marks: [{ text: "{broken ? '고장' : '정상'}", on: right, at: [0, 0, 22], size: 11 }]
  bay: { box: [25, 1.2, 10], axis: y, round: 1.2, on: service.front, repeat: 4, step: [0, 0, 14], at: [0, 0, 10], material: metal }
  pilot: { cylinder: { d: 3, h: 0.8 }, repeat: 4, on: "bay[i].front", at: [8, 0], material: "broken ? 'dark' : 'accent'" }
  beacon: { lamp: { d: 14, value: 1, tone: "broken ? 'alert' : 'accent'" }, on: service.top }
  knob: { knob: { d: 14, value: cooldown, low: 2, high: 6, ticks: 5 }, on: base.top, at: [-108, -34] }

streams:
  requests:
    item: { sphere: { d: ball }, material: "failed ? 'alert' : 'accent'" }
    entered: sent + 3
    fields: { falls: false, trial: false, failed: false }
    speed: 175
    path:
      - { at: [feed_x, 0, rail] }
      - { at: [gate_x - 7.5, 0, rail], until: k < sent, leave: "falls = up; trial = mode == 2; flying += 1" }
      - { at: [gate_x + 9, 0, rail], arrive: "if (trial) { barred = true }" }
      - { at: [jaw_x + 10, 0, rail] }
      - { at: ["falls ? drop_x - 14 : -20", 0, "falls ? 67 : rail"] }
      - { at: ["falls ? drop_x - 4 : 14", 0, "falls ? 52 : rail"], until: t > 0 }  # so the first pose has a ball in the air
      - { at: ["falls ? drop_x : hinge_x + 4", 0, "falls ? 37 : rail + 1"] }
      - { at: ["falls ? drop_x : 72", 0, "falls ? 25 : rail + 1"], arrive: "failed = broken && !falls" }
      - at: ["falls ? drop_x : 132", 0, "falls ? 15 : rail + 1"]
        arrive: |
          flying -= 1
          if (falls) { refused += 1 } else if (mode != 1) {
            failures = failed ? failures + 1 : 0
            mode = failures == threshold ? 1 : 0
            left = mode ? cooldown : 0
            barred = false
          }

labels:
  - { part: timer.bezel, text: 타이머, note: 다 돌면 하나만 시험, side: left }
  - { part: yoke, text: 나이프 스위치, note: 닫히면 요청이 건너는 다리, side: right }
  - { part: funnel, text: 즉시 거절, note: 열린 동안 요청이 가는 곳, side: left }
  - { part: bolt, text: 래칫과 빗장, note: 실패마다 한 칸씩 당긴다, side: left }
  - { part: beacon, text: 서비스, note: "{broken ? '모든 요청이 실패한다' : '정상으로 응답한다'}", side: right }
