# The server, and what every page shows.
"This page is not served under that name. Open the address that karuta printed.":
  ja: "この名前ではページを開けません。karuta が表示したアドレスを開いてください。"
  zh: "无法通过这个名称访问页面。请打开 karuta 显示的地址。"
"Another site may not use this page. Type its address into the browser yourself.":
  ja: "ほかのサイトからはこのページを使えません。アドレスをブラウザに直接入力してください。"
  zh: "其他网站不能使用此页面。请直接在浏览器中输入地址。"
"This page is private. Start karuta with --share, and scan the QR code that it shows.":
  ja: "このページは非公開です。karuta を --share 付きで起動し、表示される QR コードを読み取ってください。"
  zh: "此页面不公开。请加上 --share 启动 karuta，再扫描显示的二维码。"
"A request must state its length.":
  ja: "リクエストには長さの指定が必要です。"
  zh: "请求必须注明长度。"
"That is over the limit of {limit} KB. Send something smaller.":
  ja: "上限の {limit} KB を超えています。もっと小さいものを送ってください。"
  zh: "超过了 {limit} KB 的上限。请发送较小的内容。"
"This can be done only on the computer that runs karuta.":
  ja: "この操作は karuta を動かしているパソコンでのみ行えます。"
  zh: "此操作只能在运行 karuta 的电脑上进行。"
"The request cannot be understood. Reload the page, and try again.":
  ja: "リクエストを解釈できません。ページを再読み込みして、もう一度お試しください。"
  zh: "无法理解该请求。请刷新页面后重试。"
"The page is at {url} (Ctrl-C stops it).":
  ja: "ページは {url} です（Ctrl-C で終了）。"
  zh: "页面地址为 {url} （按 Ctrl-C 结束）。"
"On a phone on the same network, scan this code. Anyone who has it can watch and make corrections.":
  ja: "同じネットワークのスマートフォンでこのコードを読み取ってください。コードを知っている人は誰でも閲覧と訂正ができます。"
  zh: "请用同一网络中的手机扫描此码。持有此码的人都可以查看和更正。"
"Port {port} cannot be used ({why}). Choose another with --port, or leave it out.":
  ja: "ポート {port} は使えません（{why}）。--port で別の番号を指定するか、指定を外してください。"
  zh: "无法使用端口 {port}（{why}）。请用 --port 另选一个，或去掉该选项。"
"This computer is on no network. Join the phone's Wi-Fi or hotspot, or leave out --share.":
  ja: "このパソコンはネットワークにつながっていません。スマートフォンと同じ Wi-Fi かテザリングにつなぐか、--share を外してください。"
  zh: "这台电脑没有联网。请连接手机所在的 Wi-Fi 或热点，或去掉 --share。"
"The page's port. By default 8100, or any that is free.":
  ja: "ページのポート番号。既定は 8100 で、使用中なら空いている番号。"
  zh: "页面的端口。默认为 8100，被占用时任选空闲端口。"
"Print the page's address, and open no browser.":
  ja: "ブラウザを開かず、ページのアドレスだけを表示します。"
  zh: "只显示页面地址，不打开浏览器。"
"Let phones on the same network in, through a secret link.":
  ja: "秘密のリンクで、同じネットワークのスマートフォンから開けるようにします。"
  zh: "通过秘密链接，让同一网络中的手机也能打开。"
"karuta does not answer. Start it again, and reload this page.":
  ja: "karuta が応答しません。起動し直してから、このページを再読み込みしてください。"
  zh: "karuta 没有响应。请重新启动它，再刷新此页面。"
"Close":
  ja: "閉じる"
  zh: "关闭"
"Share":
  ja: "共有"
  zh: "共享"
"Winner":
  ja: "勝者"
  zh: "胜者"
"Article {article}":
  ja: "細則 {article}"
  zh: "细则 {article}"
"Provisional":
  ja: "暫定"
  zh: "暂定"
"Unsure":
  ja: "要確認"
  zh: "待复核"
"Decided by a person":
  ja: "人が判定"
  zh: "人工裁定"
"Kimariji or number":
  ja: "決まり字または歌番号"
  zh: "决胜字或歌号"
"Undo":
  ja: "元に戻す"
  zh: "撤销"
"Name":
  ja: "名前"
  zh: "姓名"

# The commands, and the launcher.
"Put an icon on the desktop that opens the library.":
  ja: "ライブラリを開くアイコンをデスクトップに置きます。"
  zh: "在桌面上放置用于打开比赛库的图标。"
"Open it to start karuta. Closing its window stops karuta.":
  ja: "このアイコンを開くと karuta が起動します。ウィンドウを閉じると終了します。"
  zh: "打开该图标即可启动 karuta。关闭其窗口即可退出。"
"Saved as {path}":
  ja: "{path} に保存しました"
  zh: "已保存为 {path}"
"Open the library in the browser: add videos, review and correct matches, and see statistics.":
  ja: "ブラウザでライブラリを開きます。動画の追加、試合の確認と訂正、統計の表示ができます。"
  zh: "在浏览器中打开比赛库：添加视频、复核和更正比赛、查看统计。"
"Match folders, or folders of them, to show beside the library.":
  ja: "ライブラリと一緒に表示する試合フォルダ、またはそれを収めたフォルダ。"
  zh: "与比赛库一同显示的比赛文件夹，或存放它们的文件夹。"
"{path} was not written by karuta, so it will not be replaced. Move or rename it.":
  ja: "{path} は karuta が書いたものではないため、置き換えません。移動するか名前を変えてください。"
  zh: "{path} 不是 karuta 写入的，因此不会被替换。请移走或重命名。"
"{path} cannot be written: {+strerror}. Check its folder's permissions.":
  ja: "{path} に書き込めません（{strerror}）。フォルダの権限を確認してください。"
  zh: "无法写入 {path}（{strerror}）。请检查文件夹的权限。"
"There is no folder {path}. Give the folder that --out named.":
  ja: "フォルダ {path} がありません。--out で指定したフォルダを指定してください。"
  zh: "没有文件夹 {path}。请给出 --out 指定的文件夹。"
"{path} holds no match. Give the folder that --out named, or a folder of such folders.":
  ja: "{path} に試合がありません。--out で指定したフォルダか、それを収めたフォルダを指定してください。"
  zh: "{path} 中没有比赛。请给出 --out 指定的文件夹，或存放此类文件夹的文件夹。"
"-m karuta open":
"[Desktop Entry]":
"@chcp 65001>nul\r\n@{command}\r\n@if errorlevel 1 pause":
"#!/bin/sh\nexec {python} -P {arguments}":
"default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'":

# The library, and adding a video.
"Library":
  ja: "ライブラリ"
  zh: "比赛库"
"Add a video":
  ja: "動画を追加"
  zh: "添加视频"
"Search by player, date or game":
  ja: "選手・日付・種目で検索"
  zh: "按选手、日期或玩法搜索"
"Put karuta on the desktop":
  ja: "デスクトップにアイコンを置く"
  zh: "在桌面上放置图标"
"Rounds: {count}":
  ja: "{count} 回"
  zh: "{count} 回合"
"Unfinished":
  ja: "判定が未完了"
  zh: "尚未判完"
"In doubt: {count}":
  ja: "要確認 {count}"
  zh: "待复核 {count}"
"No match fits that search.":
  ja: "該当する試合がありません。"
  zh: "没有符合条件的比赛。"
"The library holds no match yet. Add a video first.":
  ja: "ライブラリにはまだ試合がありません。まず動画を追加してください。"
  zh: "比赛库中还没有比赛。请先添加视频。"
"There is no such match. It may have been moved: look for it in the library.":
  ja: "その試合は見つかりません。移動された可能性があります。ライブラリで探してください。"
  zh: "没有这场比赛。它可能已被移动，请在比赛库中查找。"
"Waiting":
  ja: "待機中"
  zh: "等待中"
"Judging":
  ja: "判定中"
  zh: "正在判定"
"Judged":
  ja: "判定済み"
  zh: "已判定"
"Stopped":
  ja: "停止しました"
  zh: "已停止"
"Not judged":
  ja: "判定できませんでした"
  zh: "未能判定"
"Stop":
  ja: "停止"
  zh: "停止"
"Carry on":
  ja: "続ける"
  zh: "继续"
"Open":
  ja: "開く"
  zh: "打开"
"Aoi, Ren / Mio, Sora":
  ja: "あおい、れん／みお、そら"
  zh: "小葵，小莲／小美，小空"
"Aoi, Ren, Mio":
  ja: "あおい、れん、みお"
  zh: "小葵，小莲，小美"
"The players' names, or how many play":
  ja: "選手の名前、または人数"
  zh: "选手姓名或人数"
"Playing hand":
  ja: "有効手"
  zh: "有效手"
"right hand":
  ja: "右手"
  zh: "右手"
"left hand":
  ja: "左手"
  zh: "左手"
"A sits at the bottom of the picture, or at its left.":
  ja: "A は画面の下側（左右に座る場合は左側）の選手です。"
  zh: "A 是坐在画面下方（左右对坐时为左侧）的选手。"
"Copying the video into the library. Keep this page open.":
  ja: "動画をライブラリにコピーしています。このページは開いたままにしてください。"
  zh: "正在把视频复制到比赛库。请保持此页面打开。"
"A file of the poems read, if the reader cannot be heard":
  ja: "読まれた歌の一覧ファイル（読手の声が聞き取れない場合）"
  zh: "所读和歌的列表文件（听不清读手时）"
"Picture deck":
  ja: "絵札"
  zh: "绘牌"
"Judge":
  ja: "判定する"
  zh: "开始判定"
"The video. Several files are one recording, in the order of their names":
  ja: "動画（複数のファイルは、名前順に 1 本の録画として扱います）"
  zh: "视频（多个文件按名称顺序视为一段录像）"
"Game":
  ja: "種目"
  zh: "玩法"
"More":
  ja: "その他の設定"
  zh: "更多设置"
"A settings file with your house rules":
  ja: "ローカルルールの設定ファイル"
  zh: "自定规则的设置文件"
"Judge again, keeping the corrections":
  ja: "判定し直す（訂正は残ります）"
  zh: "重新判定（保留更正）"
"That deck is no longer enrolled. Reload the page.":
  ja: "その札はもう登録されていません。ページを再読み込みしてください。"
  zh: "该牌组已不在登记之列。请刷新页面。"
"{path} is damaged. Add the video again.":
  ja: "{path} が壊れています。動画を追加し直してください。"
  zh: "{path} 已损坏。请重新添加视频。"
"{name} is being judged already. Wait for it, or stop it first.":
  ja: "{name} はすでに判定中です。終わるまで待つか、先に停止してください。"
  zh: "{name} 正在判定中。请等待完成，或先停止。"
"{name} is in the library already. To judge it again, tick that box.":
  ja: "{name} はすでにライブラリにあります。やり直すには「判定し直す」にチェックを入れてください。"
  zh: "{name} 已在比赛库中。如需重来，请勾选“重新判定”。"
"The match would have two files called {name}. Rename one.":
  ja: "{name} という名前のファイルが試合に 2 つできてしまいます。一方の名前を変えてください。"
  zh: "比赛中会出现两个名为 {name} 的文件。请重命名其中一个。"
"The file did not arrive whole. Add it again.":
  ja: "ファイルが最後まで届きませんでした。もう一度追加してください。"
  zh: "文件没有完整送达。请重新添加。"
"Too many files are waiting. Start karuta again.":
  ja: "待機中のファイルが多すぎます。karuta を起動し直してください。"
  zh: "等待中的文件太多。请重新启动 karuta。"
"{name} is over {limit} GB. Cut out the match and give that.":
  ja: "{name} は {limit} GB を超えています。試合の部分だけを切り出して指定してください。"
  zh: "{name} 超过 {limit} GB。请只截取比赛部分。"
"Check its permissions and the free space.":
  ja: "権限と空き容量を確認してください。"
  zh: "请检查权限和剩余空间。"
"There is no room in {folder} for a copy of {name}. Free some space, or judge it where it is with `karuta review`.":
  ja: "{folder} に {name} をコピーする空きがありません。空きを作るか、`karuta review` で今の場所のまま判定してください。"
  zh: "{folder} 中没有空间存放 {name} 的副本。请腾出空间，或用 `karuta review` 就地判定。"

# The match page.
"Names":
  ja: "名前"
  zh: "姓名"
"Keys":
  ja: "キー操作"
  zh: "快捷键"
"One frame back":
  ja: "1 コマ戻る"
  zh: "后退一帧"
"One frame on":
  ja: "1 コマ進む"
  zh: "前进一帧"
"Play or pause":
  ja: "再生／一時停止"
  zh: "播放／暂停"
"Speed":
  ja: "再生速度"
  zh: "播放速度"
"Zoom":
  ja: "拡大"
  zh: "放大"
"Replay":
  ja: "リプレイ"
  zh: "回放"
"The round before":
  ja: "前の回"
  zh: "上一回合"
"The next round":
  ja: "次の回"
  zh: "下一回合"
"The next contact":
  ja: "次の接触"
  zh: "下一次接触"
"The next round in doubt. With Shift, the one before":
  ja: "次の要確認の回（Shift で前の回）"
  zh: "下一个待复核的回合（按住 Shift 为上一个）"
"Next in doubt ({count})":
  ja: "次の要確認（{count}）"
  zh: "下一个待复核（{count}）"
"None in doubt":
  ja: "要確認なし"
  zh: "无待复核"
"Deal {number}":
  ja: "第 {number} 試合"
  zh: "第 {number} 局"
"As ruled":
  ja: "判定どおりの枚数"
  zh: "按裁定的张数"
"The count if every ruling had been followed":
  ja: "すべて判定どおりに進めた場合の枚数"
  zh: "全部按判定执行时的张数"
"Layout":
  ja: "札の配置"
  zh: "牌面布局"
"Before":
  ja: "読みの前"
  zh: "回合前"
"After":
  ja: "取りの後"
  zh: "回合后"
"Save the clip":
  ja: "クリップを保存"
  zh: "保存片段"
"Export as a test case":
  ja: "テストケースに書き出す"
  zh: "导出为测试用例"
"Saved as {name}. It holds this round's ruling and a few seconds of silent video, and no names.":
  ja: "{name} に保存しました。この回の判定と数秒の無音の映像が入っています。名前は含みません。"
  zh: "已保存为 {name}。其中包含本回合的判定和几秒无声视频，不含姓名。"
"This match has no rounds.":
  ja: "この試合には記録された回がありません。"
  zh: "这场比赛没有任何回合。"
"There is no round {number} in this match. Reload the page.":
  ja: "この試合に第 {number} 回はありません。ページを再読み込みしてください。"
  zh: "这场比赛没有第 {number} 回合。请刷新页面。"
"A correction at {time} fits no round, and is not applied: {what}":
  ja: "{time} の訂正はどの回にも当てはまらないため、適用していません：{what}"
  zh: "{time} 处的更正不对应任何回合，未被应用：{what}"
"Judging has not reached the end of this match.":
  ja: "この試合はまだ最後まで判定されていません。"
  zh: "这场比赛尚未判定到最后。"
"Notes on this match: {count}":
  ja: "この試合についての注意（{count} 件）"
  zh: "关于本场比赛的提示（{count} 条）"
"Its folder, or empty to search the usual places":
  ja: "動画のあるフォルダ（空欄ならよく使う場所を探します）"
  zh: "视频所在的文件夹（留空则搜索常用位置）"
"Find the video":
  ja: "動画を探す"
  zh: "查找视频"
"The video has been moved or renamed: {names}":
  ja: "動画が移動されたか、名前が変わっています：{names}"
  zh: "视频已被移动或重命名：{names}"
"{name} was not found there. Give the folder that it is in now. It may have a new name, but must be the same file, not an edited or compressed copy.":
  ja: "{name} は見つかりませんでした。今あるフォルダを指定してください。名前は変わっていても構いませんが、編集や圧縮をしていない同じファイルが必要です。"
  zh: "没有找到 {name}。请给出它现在所在的文件夹。名称可以不同，但必须是同一个文件，不能是剪辑或压缩后的副本。"
"This browser cannot play the video. You can still step through it.":
  ja: "このブラウザでは動画を再生できません。コマ送りはできます。"
  zh: "此浏览器无法播放该视频，但仍可逐帧查看。"
"Evidence":
  ja: "根拠"
  zh: "证据"
"Times are from the first sound of the poem, at {onset}.":
  ja: "時間は読み始め（{onset}）からの値です。"
  zh: "时间从和歌的第一个音（{onset}）算起。"
"No contact was recorded.":
  ja: "接触は記録されていません。"
  zh: "没有记录到接触。"
"{time} s":
  ja: "{time} 秒"
  zh: "{time} 秒"
"a card":
  ja: "札"
  zh: "某张牌"
"is hit by {card}":
  ja: "の手に「{card}」が当たる"
  zh: "的手被「{card}」撞到"
"turns {card}":
  ja: "が「{card}」をめくる"
  zh: "翻开「{card}」"
"plays {card}":
  ja: "が「{card}」を出す"
  zh: "打出「{card}」"
"touches {card}":
  ja: "が「{card}」に触れる"
  zh: "触到「{card}」"
"touches {card}, and pushes the read card":
  ja: "が「{card}」に触れ、出札を押す"
  zh: "触到「{card}」并推动出牌"
"strikes at {card}, which was not seen to move":
  ja: "が「{card}」を打つ（札の動きは未確認）"
  zh: "击向「{card}」（未见牌移动）"
"has a hand over the line":
  ja: "の手が競技線を越える"
  zh: "的手越过界线"
"with the arm":
  ja: "腕で"
  zh: "用手臂"
"while tidying":
  ja: "札の整理中"
  zh: "整理牌时"
"{chance} sure":
  ja: "確からしさ {chance}"
  zh: "把握 {chance}"
"{chance} sure of the player":
  ja: "選手の確からしさ {chance}"
  zh: "对选手的把握 {chance}"
"{chance} sure of the hand":
  ja: "左右の確からしさ {chance}"
  zh: "对左右手的把握 {chance}"
"Between the two contacts: {gap}":
  ja: "二人の接触の差：{gap}"
  zh: "两人接触的时间差：{gap}"
"Read card":
  ja: "出札"
  zh: "出牌"
"No card could be taken in this round. If another poem was read, correct the poem first.":
  ja: "この回には取れる札がありません。読まれた歌が違う場合は、先に歌を訂正してください。"
  zh: "这一回合没有可取的牌。如果读的是另一首和歌，请先更正和歌。"
"A copy of {name}. The statistics count that match once.":
  ja: "{name} のコピーです。統計では 1 試合として数えます。"
  zh: "这是 {name} 的副本。统计中该比赛只计一次。"
"Changed elsewhere too":
  ja: "別の場所でも変更あり"
  zh: "别处也有更改"
"Damaged":
  ja: "破損"
  zh: "已损坏"
"Take them in":
  ja: "取り込む"
  zh: "并入"
