# The command as a whole
"A camera referee for competitive karuta.":
  ja: "カメラで判定する、競技かるたの審判です。"
  zh: "竞技歌牌的摄像头裁判。"
"With any command. By default, the system's language.":
  ja: "どのコマンドにも付けられます。省略するとシステムの言語です。"
  zh: "可用于任何命令。默认为系统语言。"
"--language '{name}' is not known. Give en, ja or zh.":
  ja: "--language '{name}' には対応していません。en、ja、zh のいずれかを指定してください。"
  zh: "不支持 --language '{name}'。请指定 en、ja 或 zh。"
"A system library is missing ({error}). On Debian or Ubuntu, install libgl1 and libglib2.0-0.":
  ja: "システムのライブラリが足りません（{error}）。Debian や Ubuntu では libgl1 と libglib2.0-0 をインストールしてください。"
  zh: "缺少系统库（{error}）。在 Debian 或 Ubuntu 上请安装 libgl1 和 libglib2.0-0。"
"Warning: {+warning}": {ja: "注意：{warning}", zh: "注意：{warning}"}

# Shared options
"The match folder. By default, one in Karuta in your documents.":
  ja: "試合フォルダー。省略すると、ドキュメントの Karuta の中に作ります。"
  zh: "比赛文件夹。默认建在文档目录的 Karuta 中。"
"The playing hands. Otherwise the first take or fault fixes each.":
  ja: "有効手。省略すると、最初の取りかお手つきで決まります。"
  zh: "有效手。不指定时由首次取牌或误触确定。"
"{+games}. By default, competitive.":
  ja: "{games}。省略すると competitive です。"
  zh: "{games}。默认为 competitive。"
"How many play, or their names from seat A on: Aoi,Ren,Mio. Part two teams with a /.":
  ja: "人数、または席 A から順に名前（例：葵,蓮,澪）。2チームは / で区切ります。"
  zh: "人数，或从 A 座起的姓名（如 Aoi,Ren,Mio）。两队之间用 / 分隔。"
"A settings file, like configs/default.yaml.":
  ja: "設定ファイル（例：configs/default.yaml）。"
  zh: "设置文件，如 configs/default.yaml。"
"Judge again into a match folder, keeping its decisions.":
  ja: "人の判定を残したまま、既存の試合フォルダーを判定し直します。"
  zh: "对已有的比赛文件夹重新判定，保留人工裁定。"
"Carry on where an interrupted run stopped.": {ja: "中断したところから続けます。", zh: "从中断处继续。"}
"--hands '{text}' cannot be understood. Name each player once, as in A=right,B=left.":
  ja: "--hands '{text}' を解釈できません。A=右,B=左 のように、各選手を1回ずつ指定してください。"
  zh: "无法理解 --hands '{text}'。每位选手写一次，如 A=right,B=left。"

# calibrate
"Find the field and name its cards.": {ja: "場を見つけて、札を読み取ります。", zh: "找出场地并识别其中的牌。"}
"The field's corners in pixels: A's left, A's right, the far right, the far left.":
  ja: "場の四隅（ピクセル）。A の左、A の右、奥の右、奥の左の順です。"
  zh: "场地四角的像素坐标：A 的左、A 的右、远端右、远端左。"
"Cards named: {count} (A {a}, B {b}).":
  ja: "読み取った札：{count}枚（A {a}枚、B {b}枚）。"
  zh: "已识别{count}张牌（A {a}张，B {b}张）。"
"The field is {width} x {depth} mm, with a gap of {gap} mm and {rows} mm between rows.":
  ja: "場は {width} x {depth} mm、両陣の間は {gap} mm、段の間は {rows} mm です。"
  zh: "场地为 {width} x {depth} 毫米，两阵间隔 {gap} 毫米，行距 {rows} 毫米。"
"Estimated error at its corners: {error} mm.":
  ja: "四隅の推定誤差：{error} mm。"
  zh: "四角的估计误差：{error} 毫米。"
"Wrote {calibration}, {layout} and {picture} in {folder}. Look at the picture.":
  ja: "{folder} に {calibration}、{layout}、{picture} を書き出しました。画像を確認してください。"
  zh: "已在 {folder} 写入 {calibration}、{layout} 和 {picture}。请查看图片。"
"--corners: '{text}' is not a point. Give four, such as 421,868 with no space inside.":
  ja: "--corners：'{text}' は座標ではありません。421,868 のように空白を入れず、4点を指定してください。"
  zh: "--corners：'{text}' 不是坐标。请给出四个点，如 421,868，中间不加空格。"
"With several matches in view: 1 is the most central.":
  ja: "複数の試合が映っているときの番号。1 がいちばん中央です。"
  zh: "画面中有多场比赛时使用：1 为最居中的一场。"
"It must show the cards laid out.": {ja: "札を並べた場が映っているもの。", zh: "须拍到已摆好的牌。"}
"By default, one in Karuta in your documents.":
  ja: "省略すると、ドキュメントの Karuta の中に作ります。"
  zh: "默认建在文档目录的 Karuta 中。"
"Where in a video to look.": {ja: "動画のどの時点を見るか。", zh: "查看视频的哪个时刻。"}

# cards
"Name the cards in a photo.": {ja: "写真の中の札を読み取ります。", zh: "识别照片中的牌。"}
"Cards named: {count}.": {ja: "読み取った札：{count}枚。", zh: "已识别{count}张牌。"}
"(unsure)": {ja: "（不確か）", zh: "（不确定）"}
"No card was found. Cards must lie face up and in focus.":
  ja: "札が見つかりません。札を表向きに置き、ピントを合わせてください。"
  zh: "未找到牌。牌须正面朝上且对焦清晰。"
"Any photo of taking cards, face up.": {ja: "取り札を表向きに写した写真。", zh: "任何正面朝上的取牌照片。"}
"Print a list of poems with their corners.":
  ja: "歌の番号と札の四隅を一覧で出力します。"
  zh: "输出和歌编号及其四角的列表。"

# judge
"Rule on an event file alone, with no video.":
  ja: "動画なしで、イベントファイルだけから判定します。"
  zh: "不用视频，仅凭事件文件判定。"
"An event file: YAML, JSON or JSON Lines.":
  ja: "イベントファイル（YAML、JSON、JSON Lines）。"
  zh: "事件文件：YAML、JSON 或 JSON Lines。"

# models
"Fetch the models ahead of time, or carry them to a laptop with no network.":
  ja: "モデルを前もって取得します。ネットワークのないパソコンへ移すこともできます。"
  zh: "预先获取模型，或将其转移到没有网络的电脑。"
"--export and --import do not go together. Export on one computer, and import on the other.":
  ja: "--export と --import は同時に使えません。片方のパソコンで書き出し、もう片方で読み込んでください。"
  zh: "--export 与 --import 不能同时使用。请在一台电脑上导出，在另一台上导入。"
"Wrote {path}. On the other computer, give it to `karuta models --import`.":
  ja: "{path} を書き出しました。もう一方のパソコンで `karuta models --import` に指定してください。"
  zh: "已写入 {path}。请在另一台电脑上把它交给 `karuta models --import`。"
"Also write the models to one file.": {ja: "モデルを1つのファイルにも書き出します。", zh: "同时把模型写入一个文件。"}
"Take them from such a file, with no network.":
  ja: "そのファイルから、ネットワークなしで読み込みます。"
  zh: "无需网络，从该文件导入。"
"Fetch them afresh, in place of damaged ones.":
  ja: "壊れたモデルの代わりに、取得し直します。"
  zh: "重新获取，以替换损坏的模型。"
"missing": {ja: "未取得", zh: "缺失"}

# read
"Read a shuffled deck aloud, for players who have no reader.":
  ja: "読手がいないときに、順不同で読み上げます。"
  zh: "没有读手时，按随机顺序朗读。"
"--gap must be from 0 to {most} seconds. For longer, use --wait.":
  ja: "--gap は 0～{most} 秒にしてください。それより長く待つには --wait を使います。"
  zh: "--gap 须在 0 至 {most} 秒之间。需要更久请用 --wait。"
"--wait and --wav do not go together: a file cannot wait. Set the pauses with --gap.":
  ja: "--wait と --wav は同時に使えません。間隔は --gap で指定してください。"
  zh: "--wait 与 --wav 不能同时使用。请用 --gap 设置间隔。"
"Enter pauses after this poem, and goes on. r then Enter repeats it. q then Enter ends.":
  ja: "Enter でこの歌の後に一時停止・再開、r と Enter で読み直し、q と Enter で終了します。"
  zh: "按 Enter 在本首之后暂停或继续；r 加 Enter 重读；q 加 Enter 结束。"
"The poems read are in {path}. Give it to `karuta review` with --reads.":
  ja: "読んだ歌は {path} に記録しました。`karuta review` の --reads に指定してください。"
  zh: "已读的和歌记录在 {path}。请通过 --reads 交给 `karuta review`。"
"The reads file to write. By default, one named by the time.":
  ja: "書き出す読み順ファイル。省略すると日時から名前を付けます。"
  zh: "要写入的咏唱记录文件。默认按时间命名。"
"Your recordings, 001A to 100B. Otherwise a synthetic chant.":
  ja: "手持ちの録音（001A～100B）。省略すると合成音声で読みます。"
  zh: "你自己的录音（001A 至 100B）。否则使用合成咏唱。"
"How many poems to read.": {ja: "読む歌の数。", zh: "朗读多少首。"}
"The time to tidy up after each poem.": {ja: "1首ごとに札を整える時間。", zh: "每首之后整理牌的时间。"}
"Wait for Enter after each poem.": {ja: "1首ごとに Enter を待ちます。", zh: "每首之后等待按 Enter。"}
"The same number gives the same shuffle.":
  ja: "同じ数を指定すると同じ読み順になります。"
  zh: "相同的数字得到相同的顺序。"
"Write the sound here, and play nothing.":
  ja: "再生せず、音声をこのファイルに書き出します。"
  zh: "不播放，把声音写入此文件。"
"Replace those files if they exist.": {ja: "同じ名前のファイルがあれば置き換えます。", zh: "文件已存在时将其替换。"}
"Waiting. Press Enter to go on.":
  ja: "一時停止中です。Enter で再開します。"
  zh: "已暂停。按 Enter 继续。"
"{path} cannot be both the reads file and the sound. Give them different names.":
  ja: "{path} を読み順ファイルと音声の両方には使えません。別の名前にしてください。"
  zh: "{path} 不能同时用作咏唱记录和声音文件。请使用不同的名字。"
"{path} already exists. Choose another name, or pass --overwrite.":
  ja: "{path} はすでにあります。別の名前にするか、--overwrite を付けてください。"
  zh: "{path} 已存在。请换个名字，或加上 --overwrite。"
"{+error} Or name a folder of recordings with --voice.":
  ja: "{error}または、録音のフォルダーを --voice で指定してください。"
  zh: "{error}或用 --voice 指定录音文件夹。"

# review
"Judge a recorded match. If it is interrupted, the same command carries on.":
  ja: "録画した試合を判定します。中断しても、同じコマンドで続きから再開します。"
  zh: "判定已录制的比赛。中断后，同一命令会接着运行。"
"The rounds judged so far are in {folder}. To carry on, run {+command}.":
  ja: "ここまでの判定は {folder} にあります。続けるには、{command}実行してください。"
  zh: "已判定的回合保存在 {folder}。要继续，请{command}。"
"the same command without --overwrite":
  ja: "同じコマンドを --overwrite なしで"
  zh: "去掉 --overwrite 后运行同一命令"
"the same command again": {ja: "同じコマンドをもう一度", zh: "再次运行同一命令"}
"Judging: {done} of {total} s":
  ja: "判定中：{total}秒中{done}秒"
  zh: "判定中：{done}／{total}秒"
"Stopped. {+more}": {ja: "中断しました。{more}", zh: "已停止。{more}"}
"Several files are one recording, in order.":
  ja: "複数のファイルは、順につないだ1つの録画として扱います。"
  zh: "多个文件按顺序视为一段录像。"
"The poems read, with their times.": {ja: "読まれた歌とその時刻。", zh: "所读的和歌及其时刻。"}
"From `karuta calibrate`, in place of finding the field.":
  ja: "場を探す代わりに使う、`karuta calibrate` の結果。"
  zh: "`karuta calibrate` 的结果，用以代替自动寻找场地。"
"For slow motion: the rate at which the camera really filmed.":
  ja: "スローモーションのとき、実際に撮影したフレームレート。"
  zh: "用于慢动作：摄像机实际拍摄的帧率。"
"Carrying on the unfinished review in {folder}. Rounds kept: {count}.":
  ja: "{folder} の判定を続きから再開します。判定済み：{count}回。"
  zh: "继续 {folder} 中未完成的判定。已保留{count}个回合。"
"No round had been judged yet.": {ja: "まだ1回も判定していません。", zh: "尚未判定任何回合。"}

# The table of rounds
"Time": {ja: "時刻", zh: "时间"}
"Card": {ja: "出札", zh: "出牌"}
"Ruling": {ja: "判定", zh: "判定"}
"void": {ja: "無効", zh: "无效"}
"dead": {ja: "空札", zh: "空牌"}
"not taken": {ja: "取りなし", zh: "未取"}
"{player} takes": {ja: "{player}の取り", zh: "{player}取牌"}
"{player} takes by a push": {ja: "{player}の札押し", zh: "{player}推牌取得"}
"{player} takes the tie": {ja: "セイムで{player}の取り", zh: "同时触牌，归{player}"}
"{player} is awarded it": {ja: "規程により{player}の取り", zh: "判归{player}"}
"{player} faults": {ja: "{player}のお手つき", zh: "{player}误触"}
"{player} faults twice": {ja: "{player}のお手つき2回", zh: "{player}误触两次"}
"false start": {ja: "フライング", zh: "抢手"}
"wrong hand": {ja: "有効手でない手", zh: "非有效手"}
"obstruction": {ja: "妨害", zh: "妨碍"}
"{count} cards": {ja: "{count}枚", zh: "{count}张"}
"{+hand} hand": {ja: "{hand}手", zh: "{hand}手"}
"hand not known": {ja: "有効手は不明", zh: "有效手不明"}
"Round {number}: {+text}": {ja: "{number}回目：{text}", zh: "第{number}回合：{text}"}
"{player} wins, {counts}.":
  ja: "{counts} で{player}の勝ちです。"
  zh: "{player}获胜，{counts}。"
"{players} win, {counts}.":
  ja: "{counts} で{players}の勝ちです。"
  zh: "{players}获胜，{counts}。"
"No winner yet, at {counts}.":
  ja: "{counts} で、勝敗はまだ決まっていません。"
  zh: "目前 {counts}，尚未分出胜负。"
"Had every ruling been followed, it would be {counts}.":
  ja: "すべて判定どおりに進んでいれば {counts} でした。"
  zh: "若全部按判定进行，应为 {counts}。"
"To review (?), {count} of {total}:":
  ja: "要確認（?）は{total}回中{count}回："
  zh: "待复核（?）：{total}个回合中的{count}个："
"* A person decided or confirmed this round.":
  ja: "* は人が判定または確定した回です。"
  zh: "* 表示该回合经人工裁定或确认。"
"This decision fits no round, and was not applied: {decision}":
  ja: "この判定はどの回にも当てはまらないため、適用していません：{decision}"
  zh: "此裁定不对应任何回合，未予采用：{decision}"
"Judging was not finished.": {ja: "判定は最後まで終わっていません。", zh: "判定尚未完成。"}
"Saved in {folder}": {ja: "{folder} に保存しました", zh: "已保存到 {folder}"}
"Settled otherwise by the players:": {ja: "選手間で判定と異なる扱いになった回：", zh: "选手另行处理的回合："}

# Usage errors
"See `{command} --help`.":
  ja: "`{command} --help` をご覧ください。"
  zh: "请参阅 `{command} --help`。"
"A system library is missing ({error}). On Windows, install the Microsoft Visual C++ Redistributable, from https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist and try again.":
  ja: "システムのライブラリがありません（{error}）。Windows では、https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist から Microsoft Visual C++ 再頒布可能パッケージをインストールして、もう一度お試しください。"
  zh: "缺少系统库（{error}）。在 Windows 上，请从 https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist 安装 Microsoft Visual C++ 可再发行程序包，然后重试。"
"Decisions taken into {folder}: {count}.":
  ja: "{folder} に取り込んだ修正：{count} 件。"
  zh: "已并入 {folder} 的决定：{count} 项。"
"For a new match, give --out another folder.":
  ja: "新しい試合を始めるには、--out に別のフォルダーを指定してください。"
  zh: "要开始新比赛，请为 --out 指定另一个文件夹。"
"For a new match, press New match on the page.":
  ja: "新しい試合を始めるには、ページの「新しい試合」を押してください。"
  zh: "要开始新比赛，请按页面上的“新比赛”。"
"Replace a calibration from another picture.":
  ja: "別の画像から作ったキャリブレーションを置き換えます。"
  zh: "替换由另一画面得到的标定。"
"Take in the decisions that a sync tool left in conflict files and in copies of a match.":
  ja: "同期ツールが競合ファイルや試合のコピーに残した修正を取り込みます。"
  zh: "并入同步工具留在冲突文件和比赛副本中的决定。"
"The {name} model in {path} does not work, so nothing was replaced. {+again}":
  ja: "{path} の {name} モデルは動作しないため、何も置き換えていません。{again}"
  zh: "{path} 中的 {name} 模型无法使用，因此没有替换任何内容。{again}"
"The {name} model is damaged. Run `karuta models --again` first.":
  ja: "{name} モデルが壊れています。先に `karuta models --again` を実行してください。"
  zh: "{name} 模型已损坏。请先运行 `karuta models --again`。"
"There was no decision to take in.":
  ja: "取り込む修正はありませんでした。"
  zh: "没有需要并入的决定。"
"karuta {command}":
"{name} is there already, and may be another camera's. Add --overwrite to replace it, or choose another folder with --out.":
  ja: "{name} はすでにあり、別のカメラのものかもしれません。置き換えるには --overwrite を付けるか、--out で別のフォルダーを選んでください。"
  zh: "{name} 已存在，可能属于另一台摄像机。要替换请加 --overwrite，或用 --out 另选文件夹。"
