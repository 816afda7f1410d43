# Finding the field
"the field needs four corners, each an x and a y":
  ja: "場には x と y の組が4つ必要です"
  zh: "场地需要四个角，每个角各有 x 和 y"
"size and corners_px must be in pixels of the picture":
  ja: "size と corners_px は画像のピクセルで指定してください"
  zh: "size 和 corners_px 须以画面像素为单位"
"the corners must go round the field: A's left, A's right, far right, far left":
  ja: "四隅は A の左、A の右、奥の右、奥の左の順に、場を一周するよう指定してください"
  zh: "四角须绕场地一周：A 的左、A 的右、远端右、远端左"
"the corners go round the wrong way: give A's left, A's right, far right, far left":
  ja: "四隅の順序が逆です。A の左、A の右、奥の右、奥の左の順に指定してください"
  zh: "四角的顺序反了：请按 A 的左、A 的右、远端右、远端左给出"
"the rows run across these corners: the first two must be A's left and A's right":
  ja: "段の向きが四隅と合いません。最初の2点は A の左と A の右にしてください"
  zh: "行的方向与这些角不符：前两个须是 A 的左和 A 的右"
"No field was found in {path}: {+reason}.":
  ja: "{path} に場が見つかりません：{reason}。"
  zh: "在 {path} 中未找到场地：{reason}。"
"--at {time} is outside {path}. Give 0 to {most} seconds.":
  ja: "--at {time} は {path} の範囲外です。0～{most} 秒で指定してください。"
  zh: "--at {time} 超出 {path} 的范围。请给出 0 至 {most} 秒。"
"{path} would be replaced by the picture to check. Choose another folder with --out.":
  ja: "{path} が確認用の画像で上書きされてしまいます。--out で別のフォルダーを選んでください。"
  zh: "{path} 会被检查用的图片覆盖。请用 --out 另选文件夹。"
"--corners: {+error}.": {ja: "--corners：{error}。", zh: "--corners：{error}。"}
"No cards lie where the calibration puts the field in {name}. The camera may have moved: leave out --calibration, or run `karuta calibrate` on this video.":
  ja: "{name} では、キャリブレーションの示す位置に札がありません。カメラが動いた可能性があります。--calibration を外すか、この動画で `karuta calibrate` を実行してください。"
  zh: "在 {name} 中，标定所指的位置上没有牌。摄像机可能移动过：请去掉 --calibration，或对此视频运行 `karuta calibrate`。"
"the calibration is for a picture of {expected}, not {size}":
  ja: "キャリブレーションは {expected} の画像用で、{size} には合いません"
  zh: "该标定用于 {expected} 的画面，而非 {size}"
"{count} cards were read, but they do not lie in rows across a field. Lay them as for a match, all in view":
  ja: "札を{count}枚読み取りましたが、段に並んでいません。試合と同じように、すべて映るよう並べてください"
  zh: "识别出{count}张牌，但它们没有成行排列。请按比赛方式摆放，并全部入镜"
"there is no field {number}: the picture shows {fields}":
  ja: "{number}番の場はありません。映っている場は{fields}つです"
  zh: "没有第{number}个场地：画面中只有{fields}个"
"no card could be read. Cards must lie face up, in focus, and be about 40 pixels tall or more":
  ja: "札を1枚も読み取れません。札は表向きで、ピントが合い、高さが約40ピクセル以上必要です"
  zh: "未能识别任何牌。牌须正面朝上、对焦清晰，且高约40像素以上"
"only one card could be read. Lay out more, or mark the field with `karuta calibrate --corners`":
  ja: "札を1枚しか読み取れません。もっと並べるか、`karuta calibrate --corners` で場を指定してください"
  zh: "只识别出一张牌。请多摆一些，或用 `karuta calibrate --corners` 标出场地"

# Advice on the view
"A's left": {ja: "Aの左", zh: "A的左侧"}
"A's right": {ja: "Aの右", zh: "A的右侧"}
"B's left": {ja: "Bの左", zh: "B的左侧"}
"B's right": {ja: "Bの右", zh: "B的右侧"}
"wide": {ja: "広", zh: "宽"}
"narrow": {ja: "狭", zh: "窄"}
"The frame rate is low: at {fps} fps close takes will often be flagged. Record at 60 fps or more.":
  ja: "フレームレートが低く、{fps} fps では際どい取りが要確認になりがちです。60 fps 以上で撮影してください。"
  zh: "帧率偏低：{fps} fps 下，接近的取牌常会被标为待复核。请以 60 fps 或更高录制。"
"A corner of the field is out of view ({+corners}). Move the camera back, or re-aim it.":
  ja: "場の隅が映っていません（{corners}）。カメラを離すか、向きを直してください。"
  zh: "场地有一角不在画面内（{corners}）。请把摄像机后移或重新对准。"
"The cards are too small to read reliably: {size} pixels tall, where {needed} are needed. Move the camera closer or more nearly overhead, or record at a higher resolution.":
  ja: "札が小さすぎて確実には読めません（高さ{size}ピクセル、必要なのは{needed}）。カメラを近づけるか真上に寄せるか、解像度を上げてください。"
  zh: "牌太小，无法可靠识别：高{size}像素，需要{needed}像素。请把摄像机移近或移到正上方，或提高分辨率。"
"The field is too {+how}: about {measured} cm, not {width} cm. Lay the outer cards again, or set the size of your cards.":
  ja: "場の幅が{how}すぎます（約{measured} cm、正しくは{width} cm）。両端の札を並べ直すか、札の大きさを設定してください。"
  zh: "场地太{how}：约{measured}厘米，应为{width}厘米。请重摆两端的牌，或设置牌的尺寸。"
"The picture is mirrored. That is allowed for, but it is better to turn the camera's mirroring off.":
  ja: "映像が左右反転しています。補正はしますが、カメラの反転を切ることをお勧めします。"
  zh: "画面是镜像的。程序已作补偿，但最好关闭摄像机的镜像。"
"{count} fields are in view. Choose with --field, where 1 is the most central.":
  ja: "場が{count}つ映っています。--field で選んでください（1 がいちばん中央）。"
  zh: "画面中有{count}个场地。请用 --field 选择，1 为最居中的。"
"No card could be read between these corners.":
  ja: "この四隅の中に読み取れる札がありません。"
  zh: "这四个角之间没有可识别的牌。"
"Cards mark only one side of the field, so the other is a guess. Check it, or give --corners.":
  ja: "札が場の片側にしかないため、反対側は推定です。確認するか、--corners を指定してください。"
  zh: "只有场地一侧有牌，另一侧是推测的。请检查，或给出 --corners。"
"The cards are too few to show which rows they lie in. Check the rows, or give --corners.":
  ja: "札が少なく、どの段にあるか分かりません。段を確認するか、--corners を指定してください。"
  zh: "牌太少，看不出位于哪一行。请检查各行，或给出 --corners。"
"Lay more cards in straight rows, or give --corners.":
  ja: "もっと多くの札をまっすぐ並べるか、--corners を指定してください。"
  zh: "请多摆些牌并排整齐，或给出 --corners。"
"The rows do not fit the corners given.": {ja: "指定された四隅と段が合いません。", zh: "各行与给出的四角不符。"}
"The corners may be {error} mm off. {+remedy}":
  ja: "四隅が {error} mm ずれているかもしれません。{remedy}"
  zh: "四角可能偏差 {error} 毫米。{remedy}"
"These cards were hard to read, so check them: poem {poems}.":
  ja: "読み取りにくかった札を確認してください：{poems}番。"
  zh: "这些牌难以识别，请核对：第{poems}号。"
"{side}'s territory has no cards, so its place is taken from the usual sizes.":
  ja: "{side}の陣に札がないため、位置は標準の寸法から決めました。"
  zh: "{side}阵没有牌，其位置按标准尺寸推定。"

# Hearing and reviewing
"List the poems that were read in a file, and give it with --reads.":
  ja: "読まれた歌をファイルに書き、--reads で指定してください。"
  zh: "请把所读的和歌列在文件中，并用 --reads 提供。"
"No reader can be heard in {path}. {+remedy}":
  ja: "{path} から読手の声が聞き取れません。{remedy}"
  zh: "{path} 中听不到读手。{remedy}"
"Neither a reader nor a take can be found in {path}. Add to each line of the reads file the time at which its upper verse begins.":
  ja: "{path} には読手の声も取りも見つかりません。読み順ファイルの各行に、上の句が始まる時刻を書き足してください。"
  zh: "在 {path} 中既找不到读手也找不到取牌。请在咏唱记录的每一行加上上句开始的时刻。"
"no reading was found for line{plural} {+lines}. Give a time to any that was read.":
  ja: "{lines} 行目の読みが見つかりません。読まれた歌には時刻を付けてください。"
  zh: "未找到第 {lines} 行的咏唱。请给读过的那些加上时刻。"
"and {count} more": {ja: "ほか{count}件", zh: "及另外{count}个"}
"{path} has no sound, so the reader cannot be heard. {+remedy}":
  ja: "{path} には音声がないため、読みを聞き取れません。{remedy}"
  zh: "{path} 没有声音，无法听辨读手。{remedy}"
"{path} has no sound, so the poems read in it are left out.":
  ja: "{path} には音声がないため、その間に読まれた歌は除きます。"
  zh: "{path} 没有声音，其中读到的和歌将被略过。"
"The video ends at {end} s, before the poem read at {time} s.":
  ja: "動画は {end} 秒で終わっており、{time} 秒に読まれた歌は映っていません。"
  zh: "视频在 {end} 秒结束，早于 {time} 秒所读的和歌。"
"{+first} That round and any after it are left out.":
  ja: "{first}その回以降は除きます。"
  zh: "{first}该回合及其后的回合将被略过。"
"{+first} Give the times in real seconds from the start of this video.":
  ja: "{first}時刻は、この動画の先頭からの実時間（秒）で指定してください。"
  zh: "{first}请以从本视频开头算起的实际秒数给出时刻。"
"{path} is slow motion, in which the reader cannot be heard. List the poems that were read in a file, with their times in real seconds, and give it with --reads.":
  ja: "{path} はスローモーションのため、読みを聞き取れません。読まれた歌と実時間（秒）をファイルに書き、--reads で指定してください。"
  zh: "{path} 是慢动作，无法听辨读手。请把所读的和歌及实际秒数列在文件中，并用 --reads 提供。"
"{name} was cut off after {time} s. It is judged as far as it goes.":
  ja: "{name} は {time} 秒で途切れています。そこまでを判定します。"
  zh: "{name} 在 {time} 秒后中断。将判定到中断处为止。"
"{name} is slow motion, filmed at {fps} fps. Every time, in a reads file too, is in real seconds: what a video player shows, divided by {slowed}.":
  ja: "{name} は {fps} fps で撮影したスローモーションです。時刻は読み順ファイルも含めてすべて実時間で、再生ソフトの表示を {slowed} で割った値です。"
  zh: "{name} 是以 {fps} fps 拍摄的慢动作。所有时刻（包括咏唱记录）均为实际秒数，即播放器显示的时间除以 {slowed}。"
"The {count} readings from {first} s to {last} s were":
  ja: "{first}～{last} 秒の読み{count}首"
  zh: "{first} 至 {last} 秒的{count}次咏唱"
"The reading at {time} s was": {ja: "{time} 秒の読み", zh: "{time} 秒处的咏唱"}
"{+which} not judged: no cards could be seen in play.":
  ja: "{which}は、場に札が見えないため判定していません。"
  zh: "{which}未作判定：看不到场上的牌。"
"No cards lie on the field in {path} at any time when a poem is read. Check the times in the reads file, if you gave one, and --field.":
  ja: "{path} では、歌が読まれるどの時点でも場に札がありません。読み順ファイルの時刻と --field を確認してください。"
  zh: "在 {path} 中，每次读和歌时场上都没有牌。请检查咏唱记录中的时刻（如有）以及 --field。"
"{folder} was judged without a video. Give a match that was filmed.":
  ja: "{folder} は動画なしで判定した試合です。撮影した試合を指定してください。"
  zh: "{folder} 是在没有视频的情况下判定的。请指定有录像的比赛。"
"The video {path} is no longer there. Put it in or beside {folder}, or find it again with `karuta open`.":
  ja: "動画 {path} が見つかりません。{folder} の中か隣に置くか、`karuta open` で場所を指定し直してください。"
  zh: "视频 {path} 已不在原处。请把它放在 {folder} 内或旁边，或用 `karuta open` 重新定位。"

# What could not be seen
"Much of the field was hidden when the poem began.":
  ja: "読み始めに、場の多くが隠れていました。"
  zh: "开读时场地的大部分被遮挡。"
"Frames are missing from the video in this round.":
  ja: "この回は動画のフレームが欠けています。"
  zh: "本回合的视频有丢帧。"
"A touched row stops short of the field's edge, so a head may have hidden the read card there.":
  ja: "触れられた段が場の端まで見えておらず、出札が頭に隠れていたかもしれません。"
  zh: "被触到的那一行未见到场地边缘，出牌可能被头部挡住了。"
"The picture ends before this round does.":
  ja: "この回の途中で映像が終わっています。"
  zh: "画面在本回合结束前就中止了。"
"The camera was knocked, or its view blocked.":
  ja: "カメラが動いたか、視界がさえぎられました。"
  zh: "摄像机被碰动，或视线被遮挡。"
"Frames are missing at a touch.": {ja: "接触の瞬間のフレームが欠けています。", zh: "触牌瞬间有丢帧。"}
"A card moved, and nothing was seen to move it.":
  ja: "札が動きましたが、何が動かしたのか見えませんでした。"
  zh: "有牌移动了，但未看到是什么使它移动。"
"A hand came to a hidden card.": {ja: "隠れていた札に手が伸びました。", zh: "有手伸向了被遮挡的牌。"}
"A fault in karuta kept it from seeing all of this round.":
  ja: "karuta の不具合のため、この回を最後まで見られませんでした。"
  zh: "由于 karuta 的故障，未能看完这一回合。"
"One side starts with {count} cards. If it had 25, the rest are hidden or cannot be read, and its count is too low until they are seen.":
  ja: "一方の陣が{count}枚で始まっています。25枚あったのなら、残りは隠れているか読み取れず、見つかるまで枚数が実際より少なくなります。"
  zh: "一方开局只有{count}张牌。如果本有25张，其余的牌被遮住或无法识别，在看到它们之前计数会偏少。"
"A look at a round failed":
"This computer has no MediaPipe, so left and right hands are not told apart. A touch with the wrong hand is not seen, and a false start is only ever a doubt.":
  ja: "このコンピューターには MediaPipe がないため、左右の手を見分けません。無効手での接触は検出されず、フライングは要確認として示すだけになります。"
  zh: "这台电脑没有 MediaPipe，因此不区分左右手。无法发现无效手的触牌，抢先出手也只会标为待复核。"
"The clock of {name} starts again at {time} s. It is taken to run straight on.":
  ja: "{name} は{time}秒で時刻が振り出しに戻ります。そのまま続いているものとして扱います。"
  zh: "{name} 的时间在 {time} 秒处重新开始。按直接接续处理。"
"Only the first {length} s of {name} can be read, and the rest is not judged. If several videos were joined to make it, give those.":
  ja: "{name} は最初の{length}秒しか読めず、残りは判定していません。複数の動画をつないだものなら、元の動画を指定してください。"
  zh: "{name} 只有前 {length} 秒可以读取，其余部分未判定。如果它由多段视频拼接而成，请提供那些视频。"
"{name} seems to be a part of this recording, and is not judged. Give every part, in order.":
  ja: "{name} もこの録画の一部のようですが、判定していません。すべてのファイルを順に指定してください。"
  zh: "{name} 似乎是这段录像的一部分，但未判定。请按顺序提供所有部分。"
"By their names, {name} and its other parts are out of order, or one is missing.":
  ja: "名前から見ると、{name} とその続きは順番が違うか、どれかが抜けています。"
  zh: "从文件名看，{name} 及其他部分顺序不对，或缺少一部分。"
"There is no picture from {start} s to {end} s, so nothing that was played then can be seen.":
  ja: "{start}秒から{end}秒まで映像がないため、その間の取りは見えません。"
  zh: "从 {start} 秒到 {end} 秒没有画面，因此看不到那时的比赛。"
"There is no sound from {start} s to {end} s, so any poem read then is not heard or judged. List the poems with their times in a file, and give it with --reads.":
  ja: "{start}秒から{end}秒まで音がないため、その間に読まれた歌は聞き取れず、判定していません。歌と時刻をファイルに書き、--reads で指定してください。"
  zh: "从 {start} 秒到 {end} 秒没有声音，那时读的歌听不到，也未判定。请把歌和时间写入文件，并用 --reads 指定。"
"The sound also fails in {count} shorter stretches.":
  ja: "ほかにも{count}か所、より短く音が途切れています。"
  zh: "另有 {count} 处较短的声音中断。"
"The picture is frozen from {start} s to {end} s, so nothing that was played then can be seen.":
  ja: "{start}秒から{end}秒まで映像が止まっているため、その間の取りは見えません。"
  zh: "从 {start} 秒到 {end} 秒画面静止不动，因此看不到那时的比赛。"
"The picture is frozen in this round.":
  ja: "この回は映像が止まっています。"
  zh: "这一回合的画面静止不动。"
"The picture has no colour, which is how hands are told from sleeves and shadows. Every round is flagged. Film in colour, with any night mode or black-and-white filter off.":
  ja: "映像に色がありません。手と袖や影は色で見分けるため、すべての回を要確認にします。夜間モードや白黒フィルターを切って、カラーで撮影してください。"
  zh: "画面没有颜色，而手与袖子、影子要靠颜色区分。所有回合都标为待确认。请关闭夜视模式或黑白滤镜，用彩色拍摄。"
"The picture has no colour, so the hands may have been mistaken.":
  ja: "映像に色がないため、手を見誤ったかもしれません。"
  zh: "画面没有颜色，可能看错了手。"
"No poem was heard or listed between {start} s and the end at {end} s, and nobody had won. Any play in that stretch is not judged.":
  ja: "{start}秒から終わりの{end}秒まで、聞き取れた歌も指定された歌もなく、勝敗もついていません。その間の取りは判定していません。"
  zh: "从 {start} 秒到结尾的 {end} 秒没有听到或列出任何歌，也尚未分出胜负。那段时间的比赛未判定。"
"The sound is about {lag} s out of step with the picture, in the rounds from {start} s to {end} s. Set hearing.sound_offset_s to {offset}, and judge it again.":
  ja: "{start}秒から{end}秒までの回で、音が映像と約{lag}秒ずれています。hearing.sound_offset_s を {offset} にして、判定し直してください。"
  zh: "在 {start} 秒到 {end} 秒的回合中，声音与画面相差约 {lag} 秒。请把 hearing.sound_offset_s 设为 {offset}，再重新判定。"
"The sound is out of step with the picture, so the wrong moment may have been watched.":
  ja: "音と映像がずれているため、違う瞬間を見ていたかもしれません。"
  zh: "声音与画面不同步，可能看错了时刻。"
"Some cards of the deal have never been seen, and the read card may be one of them.":
  ja: "最初に並べた札のうち、一度も見えていない札があります。出札はその中にあったかもしれません。"
  zh: "开局摆的牌中有几张一直没有看到，出牌可能就在其中。"
