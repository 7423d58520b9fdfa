# The font holds only this file's Hangul. After changing any text, make it again from Noto Sans KR Regular
# (npm pack @expo-google-fonts/noto-sans-kr), in this folder:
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
fonts: [fonts/NotoSansKR-Subset.ttf]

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
  jaw_x: -44
  gate_x: -84
  swing: 60
  plane: -30                    # of the latch: the arm, the bolt and the pinion
  wheel_x: 91
  wheel_z: 61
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
  - { label: 연속 실패, text: "{mode ? threshold : failures}", note: "{threshold}회면 차단" }
  - { label: 즉시 거절, text: "{refused}", note: 건 }
tour:
  - { say: "열림: 요청은 고장 난 서비스를 기다리지 않고 곧바로 거절됩니다.", wait: 2.4, expect: mode == 1 && refused > 1 }
  - { say: "반열림: 타이머가 다 돌면 시험 요청 하나만 건너갑니다.", set: { broken: false }, wait: 2.6, expect: mode == 2 && barred && flying == 1 }
  - { say: "닫힘: 시험이 성공하면 래칫이 풀리고 모든 요청이 통과합니다.", wait: 5, expect: mode == 0 && click == 0 }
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
  base: { plate: { size: [292, 118] }, at: [4, -4] }
  legend: { nameplate: { text: 서킷 브레이커, size: 5.4, length: 56 }, on: base.top, at: [-38, -45] }

  # The inlet. The timer's pin drops behind the trial request and holds back the rest.
  riser: { flange: { d: 15 }, at: [-122, 0, 14] }
  main: { pipe: { d: 15, bend: 12 }, from: [-122, 0, 14], via: [[-122, 0, 24]], to: [-122, 0, 66], material: metal }
  head:
    cylinder: { d: 20, h: 22 }
    chamfer: 1.4
    at: [-122, 0, 66]
    add: { spigot: { cylinder: { d: 17, h: 13 }, axis: x, in: center, at: [6.5, 0, 1] } }
    cut: { bore: { cylinder: { d: way, h: 20 }, axis: x, in: center, at: [3.5, 0, 1] } }
  inlet: { cylinder: { d: 14, h: 55, bore: way }, axis: x, anchor: left, at: [-109, 0, track], material: glass, cut: { hole: { cylinder: { d: 4.4, h: 6 }, axis: z, in: top, at: [gate_x + 81.5, 0] } } }
  pedestal: { saddle: { w: 18, h: 10, thickness: 12, toe: 11 }, at: [gate_x + 14, 0, 14], material: metal }
  prop: { cylinder: { d: 7, h: 44.6 }, on: pedestal.top, material: metal }
  ring: { cylinder: { d: 18.8, h: 8, bore: 14.2 }, axis: x, chamfer: 0.6, anchor: center, at: [gate_x + 14, 0, track] }
  mast: { bracket: { w: 30, h: 130, depth: 22, thickness: 4 }, at: [gate_x, 19, 14] }
  clock: { cylinder: { d: 40, h: 31 }, axis: y, chamfer: 1, anchor: back, at: [gate_x, 26, 126], cut: { guide: { cylinder: { d: 4.2, h: 26 }, axis: z, in: bottom, at: [0, -10.5] } } }
  timer: { dial: { d: 48, depth: 7, value: needle, high: 6, divisions: 6, sweep: 300 }, on: clock.front }
  stop:
    lathe: [[0, 0], [1, 0], [2, 2], [2, 14], [4.5, 14], [4.5, 17], [2, 17], [2, 44], [0, 44]]
    at: [gate_x, 0, track + 6]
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
    cylinder: { d: 5, h: 48 }
    axis: y
    chamfer: 0.5
    anchor: back
    at: [hinge_x, 12, hinge_z]
    material: metal
    turn: { axis: y, by: lift, range: [0, swing] }
  blade:
    extrude: { h: 2.4, outline: [{ circle: 13 }, { points: [[0, -6.5], [0, 6.5], [-76, 6.5], [-76, -2], [-71.5, -6.5]] }, { circle: 5.1, cut: true }] }
    axis: y
    repeat: 2
    anchor: origin
    at: [hinge_x, 8.8 * i - 4.4, hinge_z]
    rides: axle
    material: dark
  yoke: { box: [10, 34, 8], round: 2, chamfer: 0.6, at: [hinge_x - 52, -9, hinge_z - 14.5], rides: axle }
  grip:
    lathe: [[0, 0], [3.8, 0], [3.8, 3], [2.2, 4], [2.2, 20], [6.5, 21], [6.5, 23.5], [3.4, 25], [5.6, 44], [4.6, 48], [0, 49]]
    axis: -x
    on: yoke.left
    at: [0, -11.5]
    material: dark
  lug: { cylinder: { d: 4, h: 12 }, axis: y, chamfer: 0.5, anchor: front, at: [hinge_x - 38, 5.6, hinge_z], rides: axle, material: metal }
  column: { stand: { h: 132, d: 7 }, at: [hinge_x + 32, 28, 14] }
  hook: { cylinder: { d: 12, h: 9, bore: 7.1 }, chamfer: 0.8, at: [hinge_x + 32, 28, 133], add: { peg: { cylinder: { d: 4, h: 12 }, axis: y, in: center, at: [0, -10] } } }
  coil: { spring: { d: 7, turns: 10, wire: 1 }, from: { in: lug, at: [0, 3.5, 0] }, to: { in: hook.peg, at: [0, -3.5, 0] }, material: metal }
  closer: { cylinder: { d: 18, h: 20, bore: 5.2 }, name: reclosing motor, axis: y, chamfer: 1.4, anchor: front, at: [hinge_x, 8.8, hinge_z] }
  funnel: { hopper: { d: 32, h: 24, bore: way }, at: [-12, 0, 14] }

  # The latch. Each failure draws the bolt back one notch, and the third lets the arm fall past it.
  arm:
    extrude: { h: 5, outline: [{ circle: 13 }, { points: [[-3, -4], [19, -18], [38, -18], [38.6, -15], [22, -11], [4, 4]] }, { circle: 5.1, cut: true }] }
    axis: y
    fillet: 3
    chamfer: 0.4
    anchor: origin
    at: [hinge_x, plane, hinge_z]
    rides: axle
    material: dark
  frame: { bracket: { w: 34, h: wheel_z - 1.1, depth: 20, thickness: 4 }, at: [wheel_x, plane + 6, 14] }
  counter: { ratchet: { d: 46, h: 4, bore: 5, value: click }, axis: -y, anchor: axle, at: [wheel_x, plane + 8, wheel_z] }
  spindle: { cylinder: { d: 5, h: 16.5 }, axis: y, chamfer: 0.5, anchor: back, at: [wheel_x, plane + 12, wheel_z], material: metal }
  pinion: { gear: { teeth: 12, module: 2, bore: 5.2 }, axis: -y, anchor: origin, at: [wheel_x, plane, wheel_z], material: metal, turn: { axis: y, about: origin, by: -22.5 * click, range: [-67.5, 0] } }
  rack: { rack: { teeth: 6, module: 2, value: notch * click }, axis: -y, anchor: pitch, at: [wheel_x - 2 * pi, plane, wheel_z - 12], material: metal }
  bolt:
    box: [16.6, 5, 8.5]
    anchor: right
    at: [wheel_x - 8 * pi, plane, wheel_z - 15.85]
    material: "click > 0 ? 'alert' : 'dark'"
    slide: { axis: x, by: notch * click, range: [0, threshold * notch] }
  guide:
    extrude: { h: 7, outline: [{ points: [[-24, 0], [26, 0], [26, 3], [18, 3], [18, 18], [30, 18], [30, 26.8], [-20, 26.8], [-20, 18], [-16, 18], [-16, 3], [-24, 3]] }, { circle: 11, at: [1, 10.5], cut: true }] }
    axis: y
    round: 1
    fillet: 2.5
    anchor: origin
    at: [wheel_x - 12, plane - 2, 14]
    drill: frame

  outlet: { cylinder: { d: 14, h: 71, bore: way }, axis: x, anchor: left, at: [hinge_x + 11, 0, track + 1], material: glass }
  plinth: { box: [40, 50, 3], round: 5, chamfer: 0.6, at: [124, 9, 14], material: metal }
  service:
    box: [36, 44, 92]
    round: 4
    chamfer: 1
    on: plinth.top
    cut:
      port: { cylinder: { d: way, h: 16 }, axis: x, in: left, at: [0, -9, 16] }
      vent: { box: [1, 30, 2], in: right, repeat: 6, step: [0, 0, 6], at: [0, 0, -18] }
    marks: [{ text: "{broken ? '고장' : '정상'}", on: right, at: [0, 0, 24], size: 11 }]
  bay: { box: [25, 1.2, 10], axis: y, round: 1.2, on: service.front, repeat: 4, step: [0, 0, 14], at: [0, 0, 12], material: metal }
  pilot: { cylinder: { d: 3, h: 0.8 }, repeat: 4, on: "bay[i].front", at: [8, 0], material: "broken ? 'dark' : 'accent'" }
  beacon: { lamp: { d: 14, value: 1, tone: "broken ? 'alert' : 'accent'" }, on: service.top }
  knob: { knob: { d: 13, value: cooldown, low: 2, high: 6, ticks: 5 }, on: base.top, at: [-92, -38] }

streams:
  requests:
    item: { sphere: { d: ball }, material: "failed ? 'alert' : 'accent'" }
    entered: sent + 3
    fields: { falls: false, trial: false, failed: false }
    speed: 150
    path:
      - { at: [-122, 0, rail] }
      - { at: [gate_x - 7.5, 0, rail], until: k < sent, leave: "falls = up; trial = mode == 2; flying += 1" }
      - { at: [gate_x + 9, 0, rail], arrive: "if (trial) { barred = true }" }
      - { at: [jaw_x + 10, 0, rail] }
      - { at: ["falls ? -23 : 0", 0, "falls ? 67 : rail"] }
      - { at: ["falls ? -15 : 14", 0, "falls ? 52 : rail"], until: t > 0 }
      - { at: ["falls ? -12 : hinge_x + 4", 0, "falls ? 37 : rail + 1"] }
      - { at: ["falls ? -12 : 60", 0, "falls ? 25 : rail + 1"], arrive: "failed = broken && !falls" }
      - at: ["falls ? -12 : 114", 0, "falls ? 15 : rail + 1"]
        arrive: |
          flying -= 1
          if (falls) { refused += 1 } else if (mode != 1) {
            failures = failed ? failures + 1 : 0
            mode = failures == threshold ? 1 : 0
            left = mode ? cooldown : 0
            barred = false
          }

labels:
  - { part: timer, text: 타이머, note: 다 돌면 하나만 시험, side: left }
  - { part: "blade[0]", text: 나이프 스위치, note: 닫히면 요청이 건너는 다리, side: right }
  - { part: funnel, text: 즉시 거절, note: 열린 동안 요청이 가는 곳, side: left }
  - { part: counter.wheel, text: 실패 래칫, note: 한 칸씩 빗장을 당긴다, side: right }
  - { part: beacon, text: 서비스, note: "{broken ? '모든 요청이 실패한다' : '정상으로 응답한다'}", side: right }
