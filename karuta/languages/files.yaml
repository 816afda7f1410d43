# Where a mistake is
"{path}: {+problem}": {ja: "{path}：{problem}", zh: "{path}：{problem}"}
"line {line}: {+problem}": {ja: "{line}行目：{problem}", zh: "第{line}行：{problem}"}
"the settings": {ja: "設定", zh: "设置"}
"the calibration": {ja: "キャリブレーション", zh: "标定"}
"the event file": {ja: "イベントファイル", zh: "事件文件"}
"the rules": {ja: "ルール", zh: "规则"}
"the source": {ja: "source", zh: "source"}
"the header": {ja: "ヘッダー", zh: "文件头"}
"the {name}": {ja: "{name}", zh: "{name}"}
"empty": {ja: "空", zh: "空"}

# Typed files
"{path} is over the limit of {most} MB. Is it the right file?":
  ja: "{path} は上限の {most} MB を超えています。ファイルは合っていますか？"
  zh: "{path} 超过 {most} MB 的上限。文件选对了吗？"
"{path} is not a text file. Save it as UTF-8 text or, from a spreadsheet, as CSV.":
  ja: "{path} はテキストファイルではありません。UTF-8 のテキストで、表計算ソフトなら CSV で保存してください。"
  zh: "{path} 不是文本文件。请保存为 UTF-8 文本；若来自电子表格，请保存为 CSV。"
"{path} cannot be read: {+error}. Check the path.":
  ja: "{path} を読めません：{error}。パスを確認してください。"
  zh: "无法读取 {path}：{error}。请检查路径。"
"'{name}' belongs under {section}. Indent it there.":
  ja: "'{name}' は {section} の項目です。その下に字下げして書いてください。"
  zh: "'{name}' 属于 {section}。请缩进写在其下。"
"Did you mean '{name}'?": {ja: "'{name}' のことですか？", zh: "是否想写 '{name}'？"}
"Choose from: {names}.": {ja: "次から選んでください：{names}。", zh: "请从以下选择：{names}。"}
"Check the indentation, the brackets and the space after each colon.":
  ja: "字下げ、かっこ、コロンの後の空白を確認してください。"
  zh: "请检查缩进、括号以及每个冒号后的空格。"
"a second document starts here. Remove the '---' above it.":
  ja: "ここから2つ目の文書が始まっています。上の '---' を削除してください。"
  zh: "此处开始了第二个文档。请删除上方的 '---'。"
"{+what} must be made of 'name: value' pairs, with a space after each colon.":
  ja: "{what}は「名前: 値」の形で書き、コロンの後に空白を入れてください。"
  zh: "{what}须由“名称: 值”组成，每个冒号后留一个空格。"
"a character that text does not contain":
  ja: "テキストに含まれないはずの文字があります"
  zh: "含有文本中不应出现的字符"
"this is not YAML or JSON ({+problem}). {+hint}":
  ja: "YAML でも JSON でもありません（{problem}）。{hint}"
  zh: "这不是 YAML 或 JSON（{problem}）。{hint}"
"this is nested over {most} deep. Check the brackets and the indentation.":
  ja: "入れ子が {most} 段を超えています。かっこと字下げを確認してください。"
  zh: "嵌套超过 {most} 层。请检查括号和缩进。"
"there are over {most} values, counting aliases. Use fewer.":
  ja: "エイリアスを含めて値が {most} 個を超えています。減らしてください。"
  zh: "连同别名在内，值超过 {most} 个。请减少。"
"'{name}' is unknown in {+what}. {+hint}":
  ja: "{what}に '{name}' という項目はありません。{hint}"
  zh: "{what}中没有 '{name}' 这一项。{hint}"
"in {+what}, {name} is {+given}, but {+problem}.":
  ja: "{what}の {name} が {given} ですが、{problem}。"
  zh: "{what}中的 {name} 为 {given}，但{problem}。"
"in {+what}, {name} is {value}. Give an ordinary number.":
  ja: "{what}の {name} が {value} です。普通の数を指定してください。"
  zh: "{what}中的 {name} 为 {value}。请给出普通的数字。"
"in {+what}, {+problem}.": {ja: "{what}：{problem}。", zh: "{what}：{problem}。"}
"in the {kind}, {+problem}.": {ja: "{kind}：{problem}。", zh: "{kind}：{problem}。"}
"*{anchor} refers to nothing above it. Write the value out.":
  ja: "*{anchor} の参照先が上にありません。値を直接書いてください。"
  zh: "*{anchor} 在上文中没有对应项。请直接写出值。"
"a name is missing before the colon. Add it.":
  ja: "コロンの前に名前がありません。書き足してください。"
  zh: "冒号前缺少名称。请补上。"
"'{name}' is given twice, also on line {line}. Remove one.":
  ja: "'{name}' が{line}行目にもあります。片方を削除してください。"
  zh: "'{name}' 重复了，第{line}行也有。请删去一个。"
"{+what} needs '{name}'. Add it.":
  ja: "{what}には '{name}' が必要です。書き足してください。"
  zh: "{what}需要 '{name}'。请补上。"
"{name} must be above 0 and at most {most}":
  ja: "{name} は 0 より大きく {most} 以下にしてください"
  zh: "{name} 须大于 0 且不超过 {most}"
"sound_offset_s must lie within {most} of zero. It is in seconds: 40 ms is 0.04":
  ja: "sound_offset_s は ±{most} 以内にしてください。単位は秒で、40ミリ秒は 0.04 です"
  zh: "sound_offset_s 须在 ±{most} 以内。单位是秒：40 毫秒即 0.04"
"Value error,":

# The reads file
"Write seconds (83.4), minutes and seconds (1:23.4) or 1分23秒, from the start of the recording.":
  ja: "録画の先頭からの時刻を、秒（83.4）、分と秒（1:23.4）、または 1分23秒 の形で書いてください。"
  zh: "请写从录像开头算起的秒数（83.4）、分和秒（1:23.4）或 1分23秒。"
"{+doubt}. Name the columns in a first line, such as 'time,poem', and give each row one of each.":
  ja: "{doubt}。1行目を「時刻,歌」のような見出しにして、各行に時刻と歌を1つずつ書いてください。"
  zh: "{doubt}。请在第一行写上表头，如 'time,poem'，每行各写一个时间和一首歌。"
"line {line}: in '{cells}' it is not clear which is {+which}":
  ja: "{line}行目：'{cells}' のどれが{which}なのか分かりません"
  zh: "第{line}行：分不清 '{cells}' 中哪个是{which}"
"the time and which the poem": {ja: "時刻でどれが歌", zh: "时刻、哪个是和歌"}
"the poem": {ja: "歌", zh: "和歌"}
"it lists no poems. Give one line for each, such as '10.5, あきの'.":
  ja: "歌が1首もありません。'10.5, あきの' のように1行に1首ずつ書いてください。"
  zh: "其中没有任何和歌。请每首一行，如 '10.5, あきの'。"
"it has over {most} lines. List the poems of one recording only.":
  ja: "{most}行を超えています。1つの録画の歌だけを書いてください。"
  zh: "超过{most}行。请只列出一段录像的和歌。"
"line {line}: {time} s puts the poems hours apart. {+forms}":
  ja: "{line}行目：{time} 秒では歌の間隔が何時間にもなります。{forms}"
  zh: "第{line}行：{time} 秒会使和歌相隔数小时。{forms}"
"line {line}: '{row}' has no poem. Add it, or remove the line.":
  ja: "{line}行目：'{row}' に歌がありません。書き足すか、行を削除してください。"
  zh: "第{line}行：'{row}' 中没有和歌。请补上或删除该行。"
"line {line} is over {most} characters long. Give each poem a line.":
  ja: "{line}行目が{most}文字を超えています。1行に1首ずつ書いてください。"
  zh: "第{line}行超过{most}个字符。请每首一行。"
"line {line}: '{time}' is not a time. {+forms}":
  ja: "{line}行目：'{time}' は時刻ではありません。{forms}"
  zh: "第{line}行：'{time}' 不是时刻。{forms}"
"line {line}: '{time}' is over 24 hours. {+forms}":
  ja: "{line}行目：'{time}' は24時間を超えています。{forms}"
  zh: "第{line}行：'{time}' 超过24小时。{forms}"
"line {line}: {later} s leaves no time for the poem at {earlier} s on line {other}. Remove a repeated line, or correct the time. {+forms}":
  ja: "{line}行目：{later} 秒では、{other}行目の {earlier} 秒の歌を読む時間がありません。重複した行を削除するか、時刻を直してください。{forms}"
  zh: "第{line}行：{later} 秒使第{other}行 {earlier} 秒的和歌来不及读完。请删除重复的行或更正时刻。{forms}"
"line {line}: there is no poem 0. Give 1 to 100, or 序歌 for the opening poem.":
  ja: "{line}行目：0番の歌はありません。1～100、または「序歌」と書いてください。"
  zh: "第{line}行：没有第0首。请写 1 至 100，序歌则写“序歌”。"
"'{name}' could be any of {choices}. Type more of it, or give its number.":
  ja: "'{name}' は {choices} のどれか決められません。続きを入力するか、番号を指定してください。"
  zh: "'{name}' 可能是 {choices} 中的任何一首。请多输入几个字，或给出编号。"
"'{name}' is not one of the hundred poems. Give its number (1 to 100), its kimariji or its opening words.":
  ja: "'{name}' は百人一首にありません。番号（1～100）、決まり字、または初句を指定してください。"
  zh: "'{name}' 不在百人一首之中。请给出编号（1至100）、决胜字或开头几个字。"

# The calibration
"format {found} is not {format}. Update karuta, or run `karuta calibrate` again.":
  ja: "format が {format} ではなく {found} です。karuta を更新するか、`karuta calibrate` をやり直してください。"
  zh: "format 为 {found} 而非 {format}。请更新 karuta，或重新运行 `karuta calibrate`。"
"{path} is for a picture of {width} x {height}, which is not the shape of this one ({w} x {h}). Run `karuta calibrate` on the video itself.":
  ja: "{path} は {width} x {height} の画像用で、この映像（{w} x {h}）と縦横比が違います。この動画で `karuta calibrate` を実行してください。"
  zh: "{path} 用于 {width} x {height} 的画面，与本画面（{w} x {h}）的比例不同。请对该视频本身运行 `karuta calibrate`。"
"this is not a calibration. Give the {name} that `karuta calibrate` wrote.":
  ja: "キャリブレーションではありません。`karuta calibrate` が書き出した {name} を指定してください。"
  zh: "这不是标定文件。请提供 `karuta calibrate` 生成的 {name}。"

# The event file
"each event needs a type, as in {type: reading, time_s: 10.5, poem: 17}.":
  ja: "各イベントには {type: reading, time_s: 10.5, poem: 17} のように type が必要です。"
  zh: "每个事件都需要 type，如 {type: reading, time_s: 10.5, poem: 17}。"
"'{name}' is not a type of event. {+hint}":
  ja: "'{name}' というイベントはありません。{hint}"
  zh: "'{name}' 不是事件类型。{hint}"
"there are more than a hundred cards. Correct the counts":
  ja: "札が100枚を超えています。枚数を直してください"
  zh: "牌超过一百张。请更正张数"
"until_s is before time_s. Swap them":
  ja: "until_s が time_s より前です。入れ替えてください"
  zh: "until_s 早于 time_s。请对调"
"no card is given. Add its poem or its side":
  ja: "札の指定がありません。poem か side を書き足してください"
  zh: "未指定牌。请补上 poem 或 side"
"{name} is {value}, but a chance is from 0 to 1":
  ja: "{name} が {value} ですが、確率は 0～1 です"
  zh: "{name} 为 {value}，但概率须在 0 至 1 之间"
"{name} is {value}, but cannot be negative":
  ja: "{name} が {value} ですが、負の数は使えません"
  zh: "{name} 为 {value}，但不能是负数"
"{name} is {value}, but times are seconds from the start of the recording":
  ja: "{name} が {value} ですが、時刻は録画の先頭からの秒数です"
  zh: "{name} 为 {value}，但时刻应是从录像开头算起的秒数"
"'{name}' is not a seat. Seats are A, B, C and so on, or A1, A2, B1 in teams":
  ja: "'{name}' は席ではありません。席は A、B、C…、チーム戦では A1、A2、B1… です"
  zh: "'{name}' 不是座位。座位为 A、B、C 等，团队赛为 A1、A2、B1 等"
"{name} is {value}, but poems go from 1 to 100":
  ja: "{name} が {value} ですが、歌番号は 1～100 です"
  zh: "{name} 为 {value}，但和歌编号是 1 至 100"
"card {poem} is laid twice or is not from 1 to 100. Correct it":
  ja: "札 {poem} が重複しているか、1～100 ではありません。直してください"
  zh: "牌 {poem} 重复或不在 1 至 100 之间。请更正"
"card {poem} has no real position. Correct it":
  ja: "札 {poem} の位置が正しい数ではありません。直してください"
  zh: "牌 {poem} 的位置无效。请更正"
"this is not a list of events. docs/files.md shows an event file.":
  ja: "イベントの一覧ではありません。書き方は docs/files.md にあります。"
  zh: "这不是事件列表。写法见 docs/files.md。"
"there are over {most} events. Split the file by match.":
  ja: "イベントが {most} 件を超えています。試合ごとにファイルを分けてください。"
  zh: "事件超过 {most} 个。请按比赛拆分文件。"
"there is no {kind}, so no round to judge. docs/files.md shows an event file.":
  ja: "{kind} がないため、判定する回がありません。書き方は docs/files.md にあります。"
  zh: "没有 {kind}，因此没有可判定的回合。写法见 docs/files.md。"
"there are over {most} readings. Split the file by match.":
  ja: "読みが {most} 件を超えています。試合ごとにファイルを分けてください。"
  zh: "咏唱超过 {most} 次。请按比赛拆分文件。"
"{path} holds rulings, not events. Give the observations.jsonl beside it.":
  ja: "{path} はイベントではなく判定結果です。隣の observations.jsonl を指定してください。"
  zh: "{path} 是判定结果而非事件。请提供它旁边的 observations.jsonl。"
"this round has over {most} events. Is a reading missing?":
  ja: "この回のイベントが {most} 件を超えています。reading が抜けていませんか？"
  zh: "本回合的事件超过 {most} 个。是否漏了 reading？"
"no cards have been dealt. Start with {type: counts, time_s: 0, A: 25, B: 25}.":
  ja: "札が配られていません。最初に {type: counts, time_s: 0, A: 25, B: 25} を書いてください。"
  zh: "尚未发牌。请以 {type: counts, time_s: 0, A: 25, B: 25} 开头。"
"two readings begin at {time} s. Remove one, or correct its time.":
  ja: "{time} 秒に始まる読みが2つあります。片方を削除するか、時刻を直してください。"
  zh: "有两次咏唱都在 {time} 秒开始。请删去一个或更正时刻。"
"{path} is of the game {name}. Leave out --game, or correct the file.":
  ja: "{path} は {name} のファイルです。--game を外すか、ファイルを直してください。"
  zh: "{path} 属于玩法 {name}。请去掉 --game，或更正文件。"
"either hand may be used in {name}. Remove 'hands'.":
  ja: "{name} ではどちらの手も使えます。'hands' を削除してください。"
  zh: "{name} 中两只手都可以用。请删除 'hands'。"
"'names' must give each seat's name, as in {A: Aoi, B: Ren}.":
  ja: "'names' には {A: Aoi, B: Ren} のように席ごとの名前を書いてください。"
  zh: "'names' 须给出每个座位的姓名，如 {A: Aoi, B: Ren}。"
"a name must be text of at most {most} characters. Put it in quotes.":
  ja: "名前は{most}文字以内の文字列にしてください。引用符で囲みます。"
  zh: "姓名须是不超过{most}个字符的文本。请加上引号。"
"'{seat}' is not a seat in {name}. Use seats such as {seats}.":
  ja: "'{seat}' は {name} の席ではありません。{seats} などを使ってください。"
  zh: "'{seat}' 不是 {name} 的座位。请使用 {seats} 等。"
"'players' must be a number, or a list of names.":
  ja: "'players' は人数か、名前の一覧にしてください。"
  zh: "'players' 须是人数或姓名列表。"
"'{kind}' means nothing in the game {name}. Name the game with --game.":
  ja: "'{kind}' は {name} では使えません。--game で遊び方を指定してください。"
  zh: "'{kind}' 在玩法 {name} 中没有意义。请用 --game 指定玩法。"

# Games and players
"'{name}' is not a game. {+hint}":
  ja: "'{name}' という遊び方はありません。{hint}"
  zh: "没有 '{name}' 这种玩法。{hint}"
"Either hand may be used in {name}. Leave out --hands.":
  ja: "{name} ではどちらの手も使えます。--hands を外してください。"
  zh: "{name} 中两只手都可以用。请去掉 --hands。"
"{fewest} to {most}": {ja: "{fewest}～{most}", zh: "{fewest}至{most}"}
"The game {name} is for {+count} players. Give their number, or their names with commas.":
  ja: "{name} は{count}人で遊びます。人数か、名前をコンマで区切って指定してください。"
  zh: "玩法 {name} 供{count}人玩。请给出人数，或用逗号分隔的姓名。"
"That name is over {most} characters long. Shorten it.":
  ja: "名前が{most}文字を超えています。短くしてください。"
  zh: "姓名超过{most}个字符。请缩短。"
"Name the players of {name} in the order of their seats, with commas and no /.":
  ja: "{name} の参加者は、/ を使わず、席の順にコンマで区切って指定してください。"
  zh: "请按座位顺序列出 {name} 的玩家，用逗号分隔，不要用 /。"
"There are two teams. Part them with one /, as in Aoi,Ren/Mio,Sora or 3/2.":
  ja: "チームは2つです。葵,蓮/澪,空 や 3/2 のように、/ 1つで区切ってください。"
  zh: "共有两队。请用一个 / 分隔，如 Aoi,Ren/Mio,Sora 或 3/2。"

# The match folder
"Check the folder's permissions and the free space, or choose another with --out.":
  ja: "フォルダーのアクセス権と空き容量を確認するか、--out で別のフォルダーを選んでください。"
  zh: "请检查文件夹权限和剩余空间，或用 --out 另选文件夹。"
"{path} is over the limit of {most} MB. Is this a match folder?":
  ja: "{path} は上限の {most} MB を超えています。試合フォルダーで合っていますか？"
  zh: "{path} 超过 {most} MB 的上限。这是比赛文件夹吗？"
"{path} cannot be written: {+error}. {+advice}":
  ja: "{path} に書き込めません：{error}。{advice}"
  zh: "无法写入 {path}：{error}。{advice}"
"{path} cannot be read: {+error}. Check its permissions.":
  ja: "{path} を読めません：{error}。アクセス権を確認してください。"
  zh: "无法读取 {path}：{error}。请检查权限。"
"{path}: line {line} is damaged. Restore the file from a copy, or remove that line.":
  ja: "{path}：{line}行目が壊れています。バックアップから戻すか、その行を削除してください。"
  zh: "{path}：第{line}行已损坏。请从备份恢复，或删除该行。"
"{what} = {value} is not a decision. Give one of these: {offered}.":
  ja: "{what} = {value} という判定はできません。次のいずれかを指定してください：{offered}。"
  zh: "{what} = {value} 不是有效的裁定。请从以下选择：{offered}。"
"There is no such decision to undo in {folder}. {file} lists them.":
  ja: "{folder} に、取り消せるその判定はありません。一覧は {file} にあります。"
  zh: "{folder} 中没有可撤销的该裁定。{file} 列有全部裁定。"
"{folder} is not a match folder: it has no {file}. Give the folder that --out named.":
  ja: "{folder} は試合フォルダーではありません（{file} がありません）。--out で指定したフォルダーを指定してください。"
  zh: "{folder} 不是比赛文件夹：其中没有 {file}。请给出 --out 所指定的文件夹。"
"{path} is in format {found}, and this version reads format {format}. Update karuta-referee.":
  ja: "{path} の形式は {found} ですが、この版が読めるのは形式 {format} です。karuta-referee を更新してください。"
  zh: "{path} 的格式为 {found}，而本版本读取格式 {format}。请更新 karuta-referee。"
"{path} is of the game '{name}', which this version does not know. Update karuta-referee.":
  ja: "{path} は、この版が対応していない遊び方 '{name}' のものです。karuta-referee を更新してください。"
  zh: "{path} 属于本版本不支持的玩法 '{name}'。请更新 karuta-referee。"
"{path} was not written by karuta, or its first line is damaged. Judge the match again.":
  ja: "{path} は karuta が書いたものでないか、1行目が壊れています。試合を判定し直してください。"
  zh: "{path} 不是 karuta 写的，或其第一行已损坏。请重新判定该比赛。"
"If a later version wrote it, update karuta-referee. Otherwise judge the match again.":
  ja: "新しい版で作ったものなら karuta-referee を更新してください。そうでなければ判定し直してください。"
  zh: "若由较新版本生成，请更新 karuta-referee；否则请重新判定。"
"{path}: line {line} cannot be understood ({+error}) {+advice}":
  ja: "{path}：{line}行目を解釈できません（{error}）{advice}"
  zh: "{path}：无法理解第{line}行（{error}）{advice}"
"{path} is a file, not a folder. Choose another folder with --out.":
  ja: "{path} はフォルダーではなくファイルです。--out で別のフォルダーを選んでください。"
  zh: "{path} 是文件而非文件夹。请用 --out 另选文件夹。"
"{path} was not written by karuta, so it will not be replaced. Move it, or choose another folder with --out.":
  ja: "{path} は karuta が書いたものではないため、置き換えません。移動するか、--out で別のフォルダーを選んでください。"
  zh: "{path} 不是 karuta 写的，不会被替换。请移走它，或用 --out 另选文件夹。"
"Add --resume to carry on where it stopped.":
  ja: "続きから再開するには --resume を付けてください。"
  zh: "加上 --resume 可从中断处继续。"
"{folder} already holds a match. {+resuming}Add --overwrite to judge it again, which keeps people's decisions, or choose another folder with --out.":
  ja: "{folder} にはすでに試合があります。{resuming}判定し直すには --overwrite を付けてください（人の判定は残ります）。または --out で別のフォルダーを選んでください。"
  zh: "{folder} 中已有一场比赛。{resuming}加上 --overwrite 可重新判定（人工裁定会保留），或用 --out 另选文件夹。"

# A comment in a file that we write
? "# Where the field lies in the camera's picture. It holds until the camera is moved.\n# corners_px: A's left, A's right, the far right, the far left. distortion: below 0 for a barrel lens."
"the line":
  ja: "この行"
  zh: "该行"
"This is an earlier match, carried on from {standing}.":
  ja: "前の試合の続きです（{standing} から再開）。"
  zh: "这是之前的比赛，从 {standing} 继续。"
"{copy} is a copy of {folder}, so that match counts once.":
  ja: "{copy} は {folder} のコピーなので、1 試合として数えます。"
  zh: "{copy} 是 {folder} 的副本，因此该比赛只计一次。"
"{folder} holds a match already. Start karuta with another folder for --out.":
  ja: "{folder} にはすでに試合があります。--out に別のフォルダーを指定して karuta を起動してください。"
  zh: "{folder} 中已有比赛。请为 --out 指定另一个文件夹后启动 karuta。"
"{folder} holds another match, which would be lost, and whose names and corrections are not this one's. Choose another folder with --out, or delete that one first.":
  ja: "{folder} には別の試合があります。上書きするとその試合は失われ、名前や修正もこの試合のものではありません。--out で別のフォルダーを選ぶか、先にそのフォルダーを削除してください。"
  zh: "{folder} 中是另一场比赛，覆盖会使它丢失，而且其姓名和更正也不属于本场。请用 --out 另选文件夹，或先删除该文件夹。"
"{folder} holds another match. Leave out --new, or choose another folder with --out.":
  ja: "{folder} には別の試合があります。--new を外すか、--out で別のフォルダーを選んでください。"
  zh: "{folder} 中是另一场比赛。请去掉 --new，或用 --out 另选文件夹。"
"{folder} holds the match of another video. Choose another folder with --out.":
  ja: "{folder} には別の動画の試合があります。--out で別のフォルダーを選んでください。"
  zh: "{folder} 中是另一段视频的比赛。请用 --out 另选文件夹。"
"{folder} is in use by `{command}`. Use its page at {page} or stop it first.":
  ja: "{folder} は `{command}` が使用中です。そのページ {page} を使うか、先にそちらを止めてください。"
  zh: "{folder} 正被 `{command}` 使用。请使用它的页面 {page} 或先将其停止。"
"{folder} is in use by `{command}`. Let it finish, or stop it first.":
  ja: "{folder} は `{command}` が使用中です。終わるのを待つか、先にそちらを止めてください。"
  zh: "{folder} 正被 `{command}` 使用。请等它结束，或先将其停止。"
"{folder} was judged with other poems, players, settings or options, so its rulings differ from what these would give. Add --overwrite to judge it again, which keeps people's decisions.":
  ja: "{folder} は、今回とは異なる歌・選手・設定・オプションで判定されています。判定し直すには --overwrite を付けてください。人による修正は残ります。"
  zh: "{folder} 是用不同的和歌、选手、设置或选项判定的。要重新判定请加 --overwrite，人工决定会保留。"
"{folder} was started with other poems, players, settings or options, so it cannot be resumed with these. Give the same ones, or add --overwrite to judge again from the start.":
  ja: "{folder} は異なる歌・選手・設定・オプションで開始されたため、この指定では再開できません。同じものを指定するか、--overwrite を付けて最初から判定し直してください。"
  zh: "{folder} 是用不同的和歌、选手、设置或选项开始的，无法按当前内容继续。请给出相同的内容，或加 --overwrite 从头判定。"
"{path} holds decisions that this match lacks: {count}. Take them in on its page, or with `karuta merge`.":
  ja: "{path} に、この試合にない修正が {count} 件あります。試合のページか `karuta merge` で取り込めます。"
  zh: "{path} 中有本场比赛缺少的 {count} 项决定。可在比赛页面上或用 `karuta merge` 并入。"
"{path} holds play that this match lacks. If it is the right one, name it {observations}.":
  ja: "{path} に、この試合にない記録があります。そちらが正しければ、名前を {observations} に変えてください。"
  zh: "{path} 中有本场比赛缺少的记录。如果它才是正确的，请将其改名为 {observations}。"
"{path} is damaged: {place} is missing or wrong. Restore the file from a copy, or delete it to have the rulings worked out again.":
  ja: "{path} が壊れています。{place} がないか、正しくありません。コピーから戻すか、このファイルを削除して判定を計算し直させてください。"
  zh: "{path} 已损坏：{place} 缺失或有误。请从副本恢复，或删除该文件以重新得出判定。"
"{+what} holds a number that is far too large. Correct it.":
  ja: "{what}に大きすぎる数があります。直してください。"
  zh: "{what}中有一个过大的数。请改正。"
"the path leaves the picture. Correct it":
  ja: "軌跡が画面の外に出ています。直してください"
  zh: "轨迹超出了画面。请更正"
"line {line}: no column is headed as the poem, and '{heading}' may be something else":
  ja: "{line}行目：歌の見出しがなく、'{heading}' は別のものかもしれません"
  zh: "第{line}行：没有表头为歌的列，而 '{heading}' 可能是别的内容"
"line {line}: no column is headed as the time, and '{heading}' may be something else":
  ja: "{line}行目：時刻の見出しがなく、'{heading}' は別のものかもしれません"
  zh: "第{line}行：没有表头为时间的列，而 '{heading}' 可能是别的内容"
"The clock of {path} starts again over {most} times. Export it as MP4.":
  ja: "{path} は時刻が{most}回を超えて振り出しに戻ります。MP4 で書き出してください。"
  zh: "{path} 的时间重新开始了超过 {most} 次。请导出为 MP4。"
"{path} is several videos joined together. Judge it with `karuta review`.":
  ja: "{path} は複数の動画をつないだものです。`karuta review` で判定してください。"
  zh: "{path} 由多段视频拼接而成。请用 `karuta review` 判定。"
"The events come to over {size} MB. Give one match's at a time.":
  ja: "イベントが {size} MB を超えています。1試合分ずつ渡してください。"
  zh: "事件超过了 {size} MB。请一次只给一场比赛的事件。"
"event {number}: it must be made of names, numbers, text and short lists.":
  ja: "{number}番目のイベント：名前、数、文字列、短いリストだけで書いてください。"
  zh: "第 {number} 个事件：只能由名称、数字、文本和短列表组成。"
"The fields are numbered from 1, the most central. Give such a number.":
  ja: "競技線の番号は、いちばん中央のものが1です。1以上の番号を指定してください。"
  zh: "场地从最中央的 1 开始编号。请给出这样的编号。"
"No round begins at that time. Reload the page.":
  ja: "その時刻に始まる回はありません。ページを読み込み直してください。"
  zh: "没有在该时间开始的回合。请重新加载页面。"
