# Judging live.
"Listening for the reader on the source's own sound.":
  ja: "映像に入っている音声から読みを聞き取ります。"
  zh: "正在从视频源自带的声音中听读手朗读。"
"Listening for the reader on the microphone.":
  ja: "マイクで読みを聞き取ります。"
  zh: "正在用麦克风听读手朗读。"
"The built-in reader begins when the cards are laid and have been memorised.":
  ja: "札を並べて暗記時間が終わると、内蔵の読手が読み始めます。"
  zh: "摆好牌并记牌完毕后，内置读手开始朗读。"
"Tap in each poem on the page as it is read.":
  ja: "読まれた歌を、そのつど画面で入力してください。"
  zh: "每读一首，请在页面上点选那首和歌。"
"The poems are those of the reads file.":
  ja: "歌は読み順ファイルのとおりとします。"
  zh: "和歌以朗读记录文件为准。"
"Frames received: {received}. Dropped: {dropped}.":
  ja: "受信したフレーム: {received}。欠落: {dropped}。"
  zh: "收到的帧：{received}。丢失：{dropped}。"
"Carrying on the match in {folder}. Rounds kept: {rounds}.":
  ja: "{folder} の試合を続けます。保存済みの回: {rounds}。"
  zh: "继续 {folder} 中的比赛。已保存的回合：{rounds}。"
"The match is kept in {folder}. Free for its video: {size} GB.":
  ja: "試合は {folder} に保存します。録画に使える空き容量: {size} GB。"
  zh: "比赛保存在 {folder}。可用于录像的空间：{size} GB。"
"This system would not be kept awake. Turn off its sleep yourself.":
  ja: "スリープを止められませんでした。手動でスリープを切ってください。"
  zh: "无法阻止本机休眠。请手动关闭休眠。"
"Check that its reader can be heard, or give --reads.":
  ja: "読手の声が入っているか確かめるか、--reads を指定してください。"
  zh: "请确认能听到读手的声音，或指定 --reads。"
"No round could be judged in {name}. {+advice}":
  ja: "{name} では1回も判定できませんでした。{advice}"
  zh: "{name} 中没有可判定的回合。{advice}"
"Stopped. No round had been judged yet.":
  ja: "停止しました。判定した回はまだありません。"
  zh: "已停止。尚未判定任何回合。"
"Judge at the table. If it is cut off, the same command carries on.":
  ja: "試合をその場で判定します。中断しても、同じコマンドで続きから再開します。"
  zh: "现场判定比赛。中断后，再次运行同一命令即可继续。"
"No camera is connected. Plug one in, or give a stream's address or a video file.":
  ja: "カメラが接続されていません。接続するか、配信のアドレスか動画ファイルを指定してください。"
  zh: "没有连接摄像头。请接上摄像头，或指定视频流地址或视频文件。"
"Stopped. The rounds judged so far are in {folder}. To carry on, run the same command again.":
  ja: "停止しました。ここまでの判定は {folder} にあります。続けるには同じコマンドをもう一度実行してください。"
  zh: "已停止。已判定的回合在 {folder}。要继续，请再次运行同一命令。"
"A camera's name or number, a stream's address, or a video. By default, camera 0.":
  ja: "カメラの名前か番号、配信のアドレス、または動画。省略するとカメラ 0。"
  zh: "摄像头的名称或编号、视频流地址或视频。默认为摄像头 0。"
"Name the cameras, and stop.":
  ja: "カメラの一覧を表示して終了します。"
  zh: "列出摄像头后退出。"
"For the built-in reader: a folder of your own recordings.":
  ja: "内蔵の読手に使う、手持ちの録音のフォルダー。"
  zh: "供内置读手使用的自备录音文件夹。"
"Show no ruling until it is asked for.":
  ja: "求められるまで判定を表示しません。"
  zh: "询问之前不显示判定。"
"Begin a new match, though the last one was cut off.":
  ja: "前の試合が中断されていても、新しい試合を始めます。"
  zh: "即使上一场中断，也开始新比赛。"
"Go on with a match that was finished.":
  ja: "終了した試合の続きを判定します。"
  zh: "继续一场已结束的比赛。"
"{name} sends no picture that can be decoded. Set it to H.264 or Motion JPEG.":
  ja: "{name} の映像をデコードできません。H.264 か Motion JPEG に設定してください。"
  zh: "无法解码 {name} 的画面。请将其设为 H.264 或 Motion JPEG。"
"'{wanted}' fits more than one camera. Give its number from `karuta live --list`.":
  ja: "「{wanted}」に当てはまるカメラが複数あります。`karuta live --list` の番号で指定してください。"
  zh: "“{wanted}”对应多个摄像头。请使用 `karuta live --list` 中的编号。"
"There is no file or camera '{source}'. `karuta live --list` names the cameras.":
  ja: "「{source}」というファイルもカメラもありません。カメラの一覧は `karuta live --list` で見られます。"
  zh: "没有名为“{source}”的文件或摄像头。`karuta live --list` 可列出摄像头。"
"{name} cannot be opened ({why}). {+remedy}":
  ja: "{name} を開けません（{why}）。{remedy}"
  zh: "无法打开 {name}（{why}）。{remedy}"
"That is not a stream's address. Copy the one that the phone shows: rtsp://… or http://…":
  ja: "配信のアドレスではありません。スマートフォンに表示される rtsp://… か http://… をそのまま入力してください。"
  zh: "这不是视频流地址。请照抄手机上显示的 rtsp://… 或 http://…"
"Close other programs that use it, and allow this one to use the camera.":
  ja: "カメラを使っているほかのアプリを閉じ、このプログラムにカメラの使用を許可してください。"
  zh: "请关闭正在使用它的其他程序，并允许本程序使用摄像头。"
"Check the address, that the phone is streaming, and that both are on the same network.":
  ja: "アドレスが正しいか、スマートフォンが配信中か、同じネットワークにつながっているかを確かめてください。"
  zh: "请检查地址、手机是否正在推流，以及两者是否在同一网络。"
"Check that it plays.":
  ja: "再生できるか確かめてください。"
  zh: "请确认它能播放。"
"Or choose another way to know the poems with --poems.":
  ja: "または --poems で歌を知る別の方法を選んでください。"
  zh: "或用 --poems 选择得知和歌的其他方式。"
"A microphone needs PortAudio. On Linux, install libportaudio2. {+otherwise}":
  ja: "マイクには PortAudio が必要です。Linux では libportaudio2 をインストールしてください。{otherwise}"
  zh: "麦克风需要 PortAudio。在 Linux 上请安装 libportaudio2。{otherwise}"
"No microphone can be used ({error}). Connect one. {+otherwise}":
  ja: "使えるマイクがありません（{error}）。マイクを接続してください。{otherwise}"
  zh: "没有可用的麦克风（{error}）。请连接麦克风。{otherwise}"
"The disk is full, so the video is not being recorded. Judging goes on.":
  ja: "ディスクがいっぱいのため録画していません。判定は続けます。"
  zh: "磁盘已满，未在录像。判定继续进行。"
"The video can no longer be recorded ({error}). Judging goes on.":
  ja: "録画を続けられません（{error}）。判定は続けます。"
  zh: "无法继续录像（{error}）。判定继续进行。"
"--reads is for a video file, in place of --poems. Leave one of them out.":
  ja: "--reads は動画ファイル用で、--poems の代わりに使います。どちらかを外してください。"
  zh: "--reads 用于视频文件，代替 --poems。请去掉其中一个。"
"--voice is for the built-in reader. Give it with --poems reader, or leave it out.":
  ja: "--voice は内蔵の読手用です。--poems reader と一緒に指定するか、外してください。"
  zh: "--voice 用于内置读手。请与 --poems reader 一起使用，或将其去掉。"
"{name} has no sound. Choose microphone, reader or tap with --poems.":
  ja: "{name} には音声がありません。--poems で microphone、reader、tap のどれかを選んでください。"
  zh: "{name} 没有声音。请用 --poems 选择 microphone、reader 或 tap。"
"{folder} holds a match that was not judged live. Choose another folder with --out.":
  ja: "{folder} にはライブ判定ではない試合があります。--out で別のフォルダーを選んでください。"
  zh: "{folder} 中的比赛不是现场判定的。请用 --out 选择其他文件夹。"
"{folder} holds a finished match. Add --resume to go on with it, or choose another folder with --out.":
  ja: "{folder} には終了した試合があります。続けるなら --resume を付け、そうでなければ --out で別のフォルダーを選んでください。"
  zh: "{folder} 中有一场已结束的比赛。加 --resume 可继续，或用 --out 选择其他文件夹。"
"The rulings cannot be saved just now. Make room on the disk before you stop.":
  ja: "いまは判定を保存できません。終了する前にディスクの空きを作ってください。"
  zh: "目前无法保存判定。请在退出前腾出磁盘空间。"
"The camera sends {fps} frames a second in place of {wanted}, so close takes are harder to judge. Dim light does this: add light, or turn off the camera's low-light mode.":
  ja: "カメラの映像が毎秒 {wanted} フレームではなく {fps} フレームになっていて、きわどい取りの判定が難しくなります。暗いと起こります。照明を足すか、カメラの低照度モードを切ってください。"
  zh: "摄像头每秒只传来 {fps} 帧而不是 {wanted} 帧，难以判定接近的取牌。光线暗会这样：请增加照明，或关闭摄像头的弱光模式。"
"Poem {poem}, at {time} s, was heard too late to judge. Check that round.":
  ja: "{time} 秒の {poem} 番の歌は、聞き取りが遅れて判定できませんでした。その回を確認してください。"
  zh: "{time} 秒处的第 {poem} 首听出得太晚，未能判定。请核对该回合。"
"A look at the mat failed":
"A fault in karuta kept it from seeing part of this match. Check the rounds afterwards.":
  ja: "karuta の不具合で、試合の一部を見られませんでした。あとで各回を確認してください。"
  zh: "karuta 出现故障，未能看到比赛的一部分。请事后核对各回合。"
"The disk is full, so the last rounds could not be saved in {folder}.":
  ja: "ディスクがいっぱいで、最後の数回を {folder} に保存できませんでした。"
  zh: "磁盘已满，最后几个回合未能保存到 {folder}。"
"{folder} was begun with a picture of another size. Use the same camera again.":
  ja: "{folder} の試合は別のサイズの映像で始まっています。同じカメラを使ってください。"
  zh: "{folder} 中的比赛开始时画面尺寸不同。请使用同一摄像头。"
"That take is no longer in memory. Watch it afterwards with `karuta open`.":
  ja: "その取りの映像はもうメモリーにありません。あとで `karuta open` で見てください。"
  zh: "那次取牌已不在内存中。请事后用 `karuta open` 观看。"
"In this game a card is corrected in its round. Choose its poem there.":
  ja: "この遊び方では、札はその回の中で訂正します。そこで歌を選んでください。"
  zh: "在这种玩法中，牌要在所属回合里更正。请在那里选择和歌。"
"The match has begun, so this can no longer be changed. Start a new match for that.":
  ja: "試合が始まったので、もう変更できません。変更するには新しい試合を始めてください。"
  zh: "比赛已开始，无法再更改。如需更改，请开始新比赛。"
"The judge is busy with a round. Try again in a moment.":
  ja: "判定の途中です。少し待ってからやり直してください。"
  zh: "正在判定一个回合。请稍后再试。"
"Those corners will not do: {+error}.":
  ja: "その四隅は使えません: {error}。"
  zh: "这些角点不可用：{error}。"
"Or choose another way with --poems.":
  ja: "または --poems で別の方法を選んでください。"
  zh: "或用 --poems 选择其他方式。"
"Nothing is read aloud in {game}. Leave out --reads.":
  ja: "{game} では歌を読み上げません。--reads を外してください。"
  zh: "{game} 不朗读和歌。请去掉 --reads。"
"The built-in reader is not in use. Start karuta with --poems reader.":
  ja: "内蔵の読手は使われていません。--poems reader を付けて起動してください。"
  zh: "未使用内置读手。请用 --poems reader 启动 karuta。"
"Poems are not being tapped in. Start karuta with --poems tap.":
  ja: "歌の手入力は使われていません。--poems tap を付けて起動してください。"
  zh: "未使用手动点选和歌。请用 --poems tap 启动 karuta。"
"No round has been played yet, so there is nothing to replay.":
  ja: "まだ1回も終わっていないので、リプレイはありません。"
  zh: "还没有任何回合，没有可回放的内容。"
"{name} has yet to send {count}":
  ja: "{name} の送り札 {count} 枚がまだです"
  zh: "{name} 还需送 {count} 张"
"{name} sends {count}":
  ja: "{name} が {count} 枚送る"
  zh: "{name} 送 {count} 张"
"Caution: {name} seemed to be over the line before the poem began.":
  ja: "注意: 読み始めの前に {name} の手が競技線を越えていたようです。"
  zh: "提醒：朗读开始前，{name} 似乎已越过界线。"
"Official match: show nothing until asked":
  ja: "公式戦: 求められるまで何も表示しない"
  zh: "正式比赛：询问之前不显示任何内容"
"Round {number}":
  ja: "第{number}回"
  zh: "第 {number} 回合"
"The reader waits for the cards to be tidy.":
  ja: "札が整うのを待っています。"
  zh: "读手在等牌整理好。"
"The reader is held.":
  ja: "読みを止めています。"
  zh: "读手已暂停。"
"Reading.":
  ja: "読んでいます。"
  zh: "正在朗读。"
"Every poem has been read.":
  ja: "すべての歌を読み終えました。"
  zh: "所有和歌都已读完。"
"Ask the referee":
  ja: "判定を見る"
  zh: "询问裁判"
"Hide":
  ja: "隠す"
  zh: "隐藏"
"Slow replay":
  ja: "スロー再生"
  zh: "慢速回放"
"Previous round":
  ja: "前の回"
  zh: "上一回合"
"Next round":
  ja: "次の回"
  zh: "下一回合"
"Tap in the poem":
  ja: "歌を入力"
  zh: "点选和歌"
"Release the reader":
  ja: "読みを再開"
  zh: "让读手继续"
"Hold the reader":
  ja: "読みを待たせる"
  zh: "让读手等待"
"Read now":
  ja: "すぐ読む"
  zh: "立即朗读"
"Skip":
  ja: "省略"
  zh: "跳过"
"Ready. Judging starts with the first poem.":
  ja: "準備ができました。最初の歌から判定を始めます。"
  zh: "准备就绪。从第一首和歌开始判定。"
"Memorise again":
  ja: "暗記をやり直す"
  zh: "重新记牌"
"Memorising":
  ja: "暗記時間"
  zh: "记牌时间"
"Two minutes to go. Practice swings are allowed.":
  ja: "2分前です。素振りができます。"
  zh: "还剩两分钟。可以空挥练习。"
"Start the clock":
  ja: "計時を始める"
  zh: "开始计时"
"Frame":
  ja: "フレーム"
  zh: "帧"
"Pause":
  ja: "一時停止"
  zh: "暂停"
"Play":
  ja: "再生"
  zh: "播放"
"Crop to the field":
  ja: "競技線のまわりだけにする"
  zh: "只保留场地"
"Leave out names":
  ja: "名前を入れない"
  zh: "不含姓名"
"Saved in the match's folder as {name}":
  ja: "試合のフォルダーに {name} として保存しました"
  zh: "已作为 {name} 保存到比赛文件夹"
"Download":
  ja: "ダウンロード"
  zh: "下载"
"Previous frame":
  ja: "前のフレーム"
  zh: "上一帧"
"Next frame":
  ja: "次のフレーム"
  zh: "下一帧"
"Save as a clip":
  ja: "クリップとして保存"
  zh: "保存为片段"
"Find the field again":
  ja: "競技線を探し直す"
  zh: "重新查找场地"
"Use these corners":
  ja: "この四隅にする"
  zh: "使用这些角点"
"Drag the four dots to the field's outer corners, with A's edge at A.":
  ja: "4つの点を競技線の四隅へドラッグしてください。A の印のある辺が A の手前側です。"
  zh: "请把四个点拖到场地的外角，标有 A 的一边是 A 的底边。"
"Drag a corner to move it. Tap a card to correct its poem.":
  ja: "角はドラッグで動かせます。札をタップすると歌を訂正できます。"
  zh: "拖动角点可移动它。点一张牌可更正其和歌。"
"Tap a card to correct its poem.":
  ja: "札をタップすると歌を訂正できます。"
  zh: "点一张牌可更正其和歌。"
"Cards seen: {count}":
  ja: "見えている札: {count} 枚"
  zh: "看到的牌：{count} 张"
"Mark the corners by hand":
  ja: "四隅を手で指定する"
  zh: "手动标出角点"
"Hand: find out":
  ja: "有効手: 自動"
  zh: "用手：自动判断"
"Right hand":
  ja: "右手"
  zh: "右手"
"Left hand":
  ja: "左手"
  zh: "左手"
"Players":
  ja: "人数"
  zh: "人数"
"The sound lags the picture by {ms} ms, which is allowed for.":
  ja: "音声は映像より {ms} ミリ秒遅れています。補正済みです。"
  zh: "声音比画面晚 {ms} 毫秒，已作补偿。"
"{fps} frames a second.":
  ja: "毎秒 {fps} フレーム。"
  zh: "每秒 {fps} 帧。"
"Karuta referee":
  ja: "かるた審判"
  zh: "歌牌裁判"
"Set-up":
  ja: "準備"
  zh: "设置"
"End the match":
  ja: "試合を終える"
  zh: "结束比赛"
"Show cautions for stance":
  ja: "構えの注意を表示する"
  zh: "显示姿势提醒"
"Recording":
  ja: "録画中"
  zh: "录像中"
"Judging has ended, and the match is saved. Look back at it with `karuta open`.":
  ja: "判定を終了し、試合を保存しました。`karuta open` で振り返れます。"
  zh: "判定已结束，比赛已保存。可用 `karuta open` 回顾。"
"karuta does not answer. Run the same command again, and the match carries on.":
  ja: "karuta が応答しません。同じコマンドをもう一度実行すると、試合を続けられます。"
  zh: "karuta 没有响应。再次运行同一命令，比赛即可继续。"
"The camera's picture has stopped. Judging carries on as soon as it is back.":
  ja: "カメラの映像が止まりました。戻りしだい判定を続けます。"
  zh: "摄像头画面已中断。恢复后立即继续判定。"
"The last round is saved, and the judging and the recording stop.":
  ja: "最後の回を保存し、判定と録画を止めます。"
  zh: "将保存最后一回合，并停止判定和录像。"
"SRT streams cannot be received. Set the phone's app to RTSP or HTTP, and give that address.":
  ja: "SRT の配信は受信できません。スマートフォンのアプリを RTSP か HTTP に設定し、そのアドレスを指定してください。"
  zh: "无法接收 SRT 视频流。请把手机应用设为 RTSP 或 HTTP，并给出相应的地址。"
"How the poems are known: sound, microphone, reader or tap. By default, one of the first two.":
  ja: "読まれた歌を知る方法：sound、microphone、reader、tap。既定は最初の 2 つのどちらか。"
  zh: "获知所读和歌的方式：sound、microphone、reader 或 tap。默认为前两者之一。"
