# The fonts hold only this file's Hangul. After changing any text, make them again in this folder from Noto Sans KR
# (npm pack @expo-google-fonts/noto-sans-kr): the title's from SemiBold with --text, and the other so:
#   pyftsubset NotoSansKR_400Regular.ttf --text-file=circuit-breaker.yaml --no-hinting \
#     --layout-features='' --name-IDs='*' --output-file=fonts/NotoSansKR-Subset.ttf
title: 세 번 실패하면 끊는다
hint: 서비스를 고장 내거나 고쳐 보세요. 끊긴 회로는 시험 요청 하나가 성공해야 다시 이어집니다.
about: >-
  서킷 브레이커를 공과 래칫으로 그렸습니다. 공 하나가 요청 하나입니다. 실패한 응답은 래칫을 한 칸씩 돌리고,
  성공한 응답은 빗장을 들어 래칫을 처음으로 되돌립니다. 세 번 연속 실패하면 래칫 위의 차단기가 아래로 빠져
  회로가 열립니다. 그동안 요청은 서비스에 닿지 않고 곧바로 거절됩니다. 타이머가 다 돌면 차단기를 들어 올리고
  시험 요청 하나만 보냅니다. 그 요청이 성공하면 회로는 닫히고, 실패하면 다시 열립니다.
number: 9
lang: ko
words: { play: 재생, pause: 일시 정지, tour: 둘러보기, restart: 처음으로, stopped: 그림이 멈췄습니다, figure: 그림 }
fonts: [fonts/NotoSansKR-Subset.ttf, fonts/NotoSansKR-Title.ttf]
facts:
  threshold: { value: 3, unit: 회 연속 실패, source: 이 예제를 위해 정한 값 }

sizes:
  ball: 11
  way: 12                       # the bore that a ball runs in
  track: 152                    # the height of the way to the service
  hub_z: 68
  roll: track - ball / 2
  rim: 40                       # of the wheel, on which the gate stands
  notch: 30                     # the degrees that one failure turns it
  drop: 14                      # of the gate
  feed_x: -104
  refuse_x: -62
  fail_x: 51.2
  pass_x: 102.4
  pawl_x: 86
  pawl_z: 90
  cam_x: -36
  cam_z: 189
  peak: 280                     # the cam's angle while it holds the gate up
  wall_y: 20
  names: ["'닫힘'", "'열림'", "'반열림'"]

inputs:
  broken: { toggle: 서비스 고장, start: true, part: service }
  cooldown: { slider: [2, 6], step: 1, start: 4, label: 대기 시간, unit: 초, part: knob }
# `met` is when a request came to the gate, until it is through. `clock` is the degrees that the timer has turned.
state: { sent: 1, through: 0, failed: 2, served: 0, refused: 0, met: -1, clock: 0, tried: false, back: 0 }
let:
  failures: floor(turned / notch + 1.1)
  lap: clock % 360
  mode: "lift < -3 ? 1 : lap < 200 ? 0 : 2"     # closed, open, half-open
rules:
  # The timer starts when the gate falls, and waits at its peak for the answer to one trial.
  - every: dt
    if: lap > 0 || lift < 1 - drop
    do: |
      let goal = tried ? 360 : peak
      clock = clock - lap + min(goal, lap + (tried ? 12 : lap < 200 ? 200 * dt / cooldown : 4))
      if (lap == 0) { tried = false }
  - { every: dt, do: "back = max(-notch, turned - 9)" }      # so the wheel swings back, and does not jump
  # A request that the gate has stopped falls into the funnel.
  - { every: dt, if: met >= 0 && t > met + 0.1, do: "requests.clear(); met = -1; refused += 1; sent += 1" }
always: [failures <= threshold, failures == threshold || lift > 1 - drop]
readouts:
  - label: 회로
    text: "{names[mode]}"
    note: "{mode == 1 ? max(1, ceil(cooldown * (1 - lap % peak / 200))) + '초 뒤 시험' : mode ? '하나만 통과' : '모두 통과'}"
    tone: "mode == 1 ? 'alert' : 'accent'"
  - { label: 연속 실패, text: "{failures}", note: "회 ({threshold}회면 차단)" }
  - { label: 즉시 거절, text: "{refused}", note: 건 }
tour:
  - { say: 요청이 실패할 때마다 래칫이 한 칸씩 돌아갑니다., until: turned > notch + 8, expect: failed == 3 && lift > -1 }
  - { say: 세 번 연속 실패하면 차단기가 빠져 요청을 곧바로 거절합니다., view: &front { turn: -28, tilt: 14 }, until: refused == 1 && met >= 0, expect: mode == 1 && failed == 3 }
  - { say: 타이머가 다 돌면 차단기를 들어 시험 요청 하나만 보냅니다., view: *front, until: through == 2, expect: mode == 2 }
  - { say: 시험이 실패하면 다시 차단합니다., view: *front, until: clock > 460 && met >= 0, expect: mode == 1 && failed == 4 }
  - { say: 시험이 성공하면 빗장이 들리고 래칫이 처음으로 돌아갑니다., view: *front, set: { broken: false }, until: turned == -notch, expect: served == 1 && raised > 2 }
  - { say: 이제 모든 요청이 다시 서비스에 닿습니다., until: served == 3 && raised > 2, expect: mode == 0 && failures == 0 }

parts:
  base: { plate: { size: [284, 112] }, at: [2, -4] }
  legend: { nameplate: { text: 서킷 브레이커, size: 5.8, length: 60 }, on: base.top, at: [-4, -44] }
  knob: { knob: { d: 14, value: cooldown, low: 2, high: 6, ticks: 5 }, on: base.top, at: [-98, -36] }
  frame:
    extrude:
      h: 6
      outline:
        - { points: [[-44, 14], [-28, 14], [0, 56], [28, 14], [44, 14], [11, 74], [11, 198], [-11, 198], [-11, 74]] }
        - { points: [[62, 14], [112, 14], [96, 40], [96, 116], [112, 136], [112, 176], [60, 176], [60, 136], [76, 116], [76, 40]] }
        - { rect: [140, 10], at: [30, 19] }
        - { rect: [80, 10], at: [42, 165] }
        - { circle: 32, at: [0, hub_z] }
        - { circle: 66, at: [cam_x, cam_z] }
    axis: y
    fillet: 5
    round: 2
    chamfer: 0.6
    anchor: origin
    at: [0, wall_y + 3, 0]
  shoe: { box: [26, 12, 9], round: 3, chamfer: 0.6, on: base.top, at: [-2, wall_y - 2], repeat: 2, step: [44, 0], material: metal }
  shoe_screw: { screw: { d: 3.2 }, repeat: [2, 2], on: "shoe[j].top", at: [14 * i - 7, 0] }
  arbor: { lathe: [[0, 0], [7, 0], [7, 2], [3, 2], [3, 32.2], [5, 32.2], [5, 35], [0, 35]], axis: -y, chamfer: 0.4, repeat: 2, anchor: back, at: [i * pawl_x, wall_y, "i ? pawl_z : hub_z"], material: metal }

  # The client, and the way from it to the service. A request jumps the gap unless the gate is in it.
  riser: { flange: { d: 14 }, at: [feed_x, 0, 14] }
  column: { cylinder: { d: 14, h: track - 27 }, at: [feed_x, 0, 14], material: metal }
  head:
    lathe: [[0, 0], [9, 0], [12, 4], [12, 24], [9, 27], [0, 27]]
    on: column.top
    add: { spigot: { cylinder: { d: 19, h: 14 }, axis: x, in: center, at: [9, 0, -0.5] } }
    cut: { bore: { cylinder: { d: way, h: 24 }, axis: x, in: center, at: [5, 0, -0.5] } }
  brace: { clamp: { d: 14, h: 9, reach: refuse_x - feed_x, grip: 14.4 }, repeat: 2, at: [feed_x, 0, 46 + 36 * i] }
  client: { hopper: { d: 46, h: 30, bore: way }, on: head.top }
  waiting: { sphere: { d: ball }, in: client.bowl, pile: 12, material: accent }
  inlet: { cylinder: { d: 14.4, h: -14 - feed_x - 16, bore: way }, axis: x, anchor: right, at: [-14, 0, track], material: glass }
  outlet: { cylinder: { d: 14.4, h: 37, bore: way }, axis: x, anchor: left, at: [3, 0, track], material: glass }
  union: { cylinder: { d: "i ? 19 : 24", h: 2.5, bore: 14.5 }, axis: x, chamfer: 0.4, repeat: 2, anchor: left, at: ["i ? 37.5 : feed_x + 16", 0, track], material: metal }
  union_bolt: { screw: { d: 1.8, head: hex }, on: "union[0].right", ring: { count: 6, d: 19.4 } }
  funnel: { lathe: [[way / 2, 0], [8.4, 0], [8.4, 3], [7.4, 3], [7.4, 6], [10.4, 12], [10.4, 14], [9.2, 14], [way / 2, 6]], at: [-7.6, 0, track - 22], material: metal }
  cup: { lathe: [[0, 0], [14, 0], [14, 2.5], [9, 2.5], [9, 13], [10.5, 13], [10.5, 16], [way / 2, 16], [way / 2, 1], [0, 1]], chamfer: 0.4, repeat: 3, at: ["[refuse_x, fail_x, pass_x][i]", 0, 14], material: metal }
  sign: { nameplate: { text: "{['거절', '실패', '성공'][i]}", size: 5.6, length: 38 }, repeat: 3, at: ["cup[i].top.x", -27, 14] }
  bypass: { pipe: { d: 14.4, bore: way + 0.4, bend: 12 }, from: funnel.bottom, via: [[-7.6, 0, 117], [refuse_x, 0, 117]], to: "cup[0].top", material: glass }

  service:
    box: [76, 30, 54]
    axis: y
    round: 5
    chamfer: 1
    anchor: back
    at: [78, wall_y, 161]
    cut:
      port: { cylinder: { d: way, h: 16 }, axis: x, in: left, at: [0, -5, track - 161] }
      exit: { cylinder: { d: way, h: 13 }, axis: z, in: bottom, repeat: 2, at: ["(i ? pass_x : fail_x) - 78", -5] }
      vent: { box: [1, 19, 2], in: right, repeat: 7, step: [0, 0, 5.5] }
    marks: [{ text: "{broken ? '고장' : '정상'}", on: front, at: [0, 0, 17], size: 11 }]
  bay: { box: [64, 1.2, 8], axis: y, round: 1.2, on: service.front, repeat: 3, step: [0, 0, 10.5], at: [0, 0, -8], material: metal, marks: [{ ticks: 14, length: 39, size: 4, on: front, at: [-7, 0, 0] }] }
  pilot: { cylinder: { d: 3.4, h: 0.8 }, repeat: 3, on: "bay[i].front", at: [25, 0], material: "broken ? 'dark' : 'accent'" }
  beacon: { lamp: { d: 14, value: 1, tone: "broken ? 'alert' : 'accent'" }, on: service.top }
  chute: { cylinder: { d: 14.4, h: 104, bore: way }, arc: [-90, 90], repeat: 2, anchor: origin, at: ["i ? pass_x : fail_x", 0, 82], material: glass }

  # Each failure falls on a vane and turns the wheel by a tooth. The third brings the gap under the gate.
  # It is drawn after one failure, and its weight turns it back to none.
  wheel:
    extrude:
      h: 6
      outline:
        - { circle: 2 * rim }
        - { rect: [20, 14], at: [-35.5 * cos(30), 35.5 * sin(30)], rotate: -30, cut: true }
        - { circle: 8, at: [32 * cos(260 + 22 * i), 32 * sin(260 + 22 * i)], repeat: 4, cut: true }
        - { circle: 6.2, cut: true }
    axis: y
    anchor: origin
    at: [0, 0, hub_z]
    turn: { axis: y, about: origin, against: [gate, pawl], toward: back, range: [-notch, 2 * notch + 6], as: turned }
    marks: [{ text: "{i}", repeat: threshold, on: front, at: [33 * cos(60 + notch * i), 0, 33 * sin(60 + notch * i)], rotate: notch * (i - 1), size: 9 }]
  vane: { extrude: { h: 9, outline: [{ points: [[rim - 8, 0], [rim - 8, -7], [rim, -6], [49.6, -1.5], [50, 0]], rotate: notch * i - 20 }] }, axis: y, repeat: threshold, in: wheel.origin, anchor: origin, drill: wheel, material: dark }
  bob: { cylinder: { d: 14, h: 4 }, axis: y, chamfer: 0.8, in: wheel.origin, at: [32 * cos(215), -5, 32 * sin(215)], material: dark }
  bob_screw: { screw: { d: 2.4, head: slot }, in: bob.front }
  collet: { cylinder: { d: 16, h: 5, bore: 6.2 }, axis: y, in: wheel.origin, at: [0, -5.5, 0], material: metal }
  ratchet:
    extrude: { h: 4, outline: [{ circle: 39 }, { points: [[0, 0], [19.5 * cos(60), 19.5 * sin(60)], [0, 24]], rotate: notch * i, repeat: 12 }, { circle: 6.2, cut: true }] }
    axis: y
    in: wheel.origin
    anchor: origin
    at: [0, -10, 0]
    material: metal
  ratchet_screw: { screw: { d: 2.4, head: slot }, on: ratchet.front, ring: { count: 6, d: 24 } }
  # A success knocks the pawl's tail aside, which lets the wheel fly back.
  pawl:
    extrude:
      h: 4
      outline:
        - { circle: 14 }
        - { points: [[0, -4], [0, 5], [-64, 11], [-90, 8], [-92, 4], [-87.4, -2], [-86.1, -2], [-86.1, 3.5], [-64, 6]] }
        - { points: [[-4, 0], [7, -38], [13, -38], [4, 0]] }
        - { circle: 11, at: [10, -38] }
        - { circle: 6.2, cut: true }
    axis: y
    anchor: origin
    at: [pawl_x, -10, pawl_z]
    material: dark
    turn: { axis: y, about: origin, toward: low, range: [0, 7], as: raised }
  tappet: { cylinder: { d: 9, h: 11 }, axis: y, in: pawl.origin, anchor: front, at: [10, 2, -38], material: dark }

  # The gate is a weight. It stands on the wheel by one pin, and the timer's cam lifts it by the other.
  gate:
    extrude: { h: 5, outline: [{ rect: [8, 112], at: [0, 167] }, { circle: 12, at: [0, hub_z + rim + 3.1] }, { rect: [-cam_x, 7], at: [cam_x / 2, 219.2] }, { circle: 12, at: [cam_x, 219.2] }] }
    axis: y
    fillet: 3
    anchor: origin
    at: [0, 15, 0]
    material: dark
    slide: { axis: z, against: timer, toward: low, speed: 160, range: [-drop, 1.5], as: lift }
  pin: { cylinder: { d: "i ? 8 : 6", h: "i ? 11 : 17" }, axis: y, repeat: 2, anchor: back, at: ["i * cam_x", 12.5, "i ? 219.2 : hub_z + rim + 3.1"], rides: gate, material: dark }
  blade: { box: [4, 23, 20], axis: x, round: 2, anchor: back, at: [0, 12.5, track + 17], rides: gate, material: "lift < -3 ? 'alert' : 'dark'" }
  weight: { lathe: [[0, 0], [11, 0], [11, 5], [9.5, 5], [9.5, 6], [11, 6], [11, 11], [3, 12], [3, 14], [5, 16], [3, 19], [0, 19]], chamfer: 0.5, at: [0, 15, 223], rides: gate, material: dark }
  guide: { box: [20, 9.4, 8], chamfer: 0.5, repeat: 2, anchor: back, at: [0, wall_y, "i ? 189 : 124"], material: metal, cut: { slot: { box: [8.4, 5.4, 8], in: center, at: [0, -0.3, 0] } } }
  guide_screw: { screw: { d: 2, head: slot }, repeat: [2, 2], on: "guide[j].front", at: [14.4 * i - 7.2, 0] }
  timer: { cam: { d: 24, lifts: [0, 0, drop + 1, drop + 1], angles: [0, 200, 270, 295], roller: 8, h: 5, bore: 6, value: clock }, axis: -y, anchor: axle, at: [cam_x, 5, cam_z], material: dark }
  face: { cylinder: { d: 51, h: 1.5, bore: 6.2 }, axis: y, chamfer: 0.4, anchor: back, at: [cam_x, wall_y, cam_z], material: metal, marks: [{ ticks: 36, major: 3, ring: 46, size: 4, on: front }] }
  spindle: { cylinder: { d: 6, h: 23 }, axis: y, chamfer: 0.5, anchor: back, at: [cam_x, wall_y, cam_z], material: metal }

streams:
  requests:
    item: { sphere: { d: ball }, material: accent }
    entered: sent
    against: gate
    speed: 65
    path:
      - { at: [feed_x, 0, roll] }
      - { at: [-68, 0, roll], until: t > 0 }      # so the first pose has a ball on each way
      - { at: [-8.2, 0, roll], arrive: met = t }
      - { at: [-4, 0, roll], arrive: met = -1 }
      - { at: [16, 0, roll], arrive: through += 1 }
      - { at: [47, 0, roll], arrive: "sent += 1; if (broken) { failed += 1 } else { served += 1 }" }
  refusals:
    item: { sphere: { d: ball }, material: dark }
    entered: refused
    speed: 95
    path:
      - { at: [-7.6, 0, roll] }
      - { at: [-7.6, 0, track - 22 - ball / 2] }
      - { at: [refuse_x, 0, 30 - ball / 2], along: bypass }
      - { at: [refuse_x, 0, 15.5] }
  errors:
    item: { sphere: { d: ball }, material: alert }
    entered: failed - 1
    against: wheel
    speed: 150
    path:
      - { at: [fail_x, 0, 134.5] }
      - { at: [fail_x, 0, 98], until: t > 0 }
      - { at: [fail_x, 0, 34], arrive: tried = lap > 200 }
      - { at: [fail_x, 0, 15.5] }
  answers:
    item: { sphere: { d: ball }, material: accent }
    entered: served
    against: pawl
    speed: 150
    path:
      - { at: [pass_x, 0, 134.5] }
      - { at: [pass_x, 0, 53] }
      - { at: [pass_x, 0, 40], speed: 40 }
      - { at: [pass_x, 0, 34], arrive: tried = lap > 200 }
      - { at: [pass_x, 0, 15.5] }

labels:
  - { part: timer, text: 타이머, note: 다 돌면 하나만 시험, side: left }
  - { part: blade, text: 차단기, note: 세 번째 실패에 빠집니다, side: right }
  - { part: wheel, text: 래칫, note: 실패마다 한 칸씩, side: left }
  - { part: pawl, text: 빗장, note: 성공하면 래칫이 풀린다, side: right }
  - { part: service, text: 서비스, note: "{broken ? '모든 요청이 실패한다' : '정상으로 응답한다'}", side: right }
