<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>AlarmBar</name>
    <message>
      <source>ALARM</source>
      <translation>报警</translation>
    </message>
    <message>
      <source>ALARM 1 of {0}</source>
      <translation>报警 1/{0}</translation>
    </message>
    <message>
      <source>Acknowledge</source>
      <translation>确认</translation>
    </message>
  </context>
  <context>
    <name>AuditTab</name>
    <message>
      <source>Action</source>
      <translation>操作</translation>
    </message>
    <message>
      <source>Detail</source>
      <translation>详情</translation>
    </message>
    <message>
      <source>Entries: {0}</source>
      <translation>条目：{0}</translation>
    </message>
    <message>
      <source>Export CSV…</source>
      <translation>导出 CSV…</translation>
    </message>
    <message>
      <source>No entry matches.</source>
      <translation>没有匹配的条目。</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>The audit log is saved as {0}.</source>
      <translation>审计日志已保存为 {0}。</translation>
    </message>
    <message>
      <source>The newest {0} entries are shown. The export has all that match.</source>
      <translation>仅显示最新的 {0} 条。导出文件包含全部匹配条目。</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Who</source>
      <translation>人员</translation>
    </message>
  </context>
  <context>
    <name>BackupSection</name>
    <message>
      <source>Back up…</source>
      <translation>备份…</translation>
    </message>
    <message>
      <source>Backing up</source>
      <translation>正在备份</translation>
    </message>
    <message>
      <source>Backup</source>
      <translation>备份</translation>
    </message>
    <message>
      <source>The backup is saved as {0}.</source>
      <translation>备份已保存为 {0}。</translation>
    </message>
    <message>
      <source>The line may run meanwhile. The command inspector restore reads the file.</source>
      <translation>备份期间产线可继续运行。可用 inspector restore 命令从该文件恢复。</translation>
    </message>
    <message>
      <source>With every kept image</source>
      <translation>包含全部留存图像</translation>
    </message>
  </context>
  <context>
    <name>BoxFields</name>
    <message>
      <source>Height</source>
      <translation>高度</translation>
    </message>
    <message>
      <source>Width</source>
      <translation>宽度</translation>
    </message>
    <message>
      <source>X</source>
      <translation>X</translation>
    </message>
    <message>
      <source>Y</source>
      <translation>Y</translation>
    </message>
  </context>
  <context>
    <name>CameraFields</name>
    <message>
      <source> dB</source>
      <translation> dB</translation>
    </message>
    <message>
      <source> µs</source>
      <translation> µs</translation>
    </message>
    <message>
      <source>Exposure</source>
      <translation>曝光</translation>
    </message>
    <message>
      <source>Gain</source>
      <translation>增益</translation>
    </message>
    <message>
      <source>Pixel format</source>
      <translation>像素格式</translation>
    </message>
    <message>
      <source>Read back: frames of {0}×{1} pixels.</source>
      <translation>回读：图像为 {0}×{1} 像素。</translation>
    </message>
    <message>
      <source>Set the sensor region</source>
      <translation>设置传感器区域</translation>
    </message>
    <message>
      <source>The camera's own</source>
      <translation>沿用相机设置</translation>
    </message>
  </context>
  <context>
    <name>CameraFinder</name>
    <message>
      <source>Add producer…</source>
      <translation>添加驱动…</translation>
    </message>
    <message>
      <source>Choose the station's camera.</source>
      <translation>请选择本工位的相机。</translation>
    </message>
    <message>
      <source>Find cameras</source>
      <translation>查找相机</translation>
    </message>
    <message>
      <source>GenTL producers (*.cti)</source>
      <translation>GenTL 驱动 (*.cti)</translation>
    </message>
    <message>
      <source>In use</source>
      <translation>占用中</translation>
    </message>
    <message>
      <source>Installed producers are searched too.</source>
      <translation>同时会搜索已安装的 GenTL 驱动。</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>型号</translation>
    </message>
    <message>
      <source>No camera was found.</source>
      <translation>未找到相机。</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Searching…</source>
      <translation>正在查找…</translation>
    </message>
    <message>
      <source>Serial</source>
      <translation>序列号</translation>
    </message>
    <message>
      <source>There is no producer: add the camera maker's .cti file.</source>
      <translation>没有 GenTL 驱动：请添加相机厂商的 .cti 文件。</translation>
    </message>
  </context>
  <context>
    <name>CameraLoan</name>
    <message>
      <source>Camera: {0}</source>
      <translation>相机：{0}</translation>
    </message>
    <message>
      <source>Go</source>
      <translation>执行</translation>
    </message>
    <message>
      <source>Open the settings</source>
      <translation>打开设置</translation>
    </message>
    <message>
      <source>Stop the line</source>
      <translation>停止产线</translation>
    </message>
    <message>
      <source>The line is running, and has the camera.</source>
      <translation>产线正在运行并占用相机。</translation>
    </message>
    <message>
      <source>This station has no camera yet.</source>
      <translation>本工位尚未配置相机。</translation>
    </message>
  </context>
  <context>
    <name>CameraSection</name>
    <message>
      <source>Camera</source>
      <translation>相机</translation>
    </message>
    <message>
      <source>Camera's serial</source>
      <translation>相机序列号</translation>
    </message>
    <message>
      <source>Choose the camera's folder.</source>
      <translation>请选择相机的文件夹。</translation>
    </message>
    <message>
      <source>Choose where the frames come from.</source>
      <translation>请选择图像来源。</translation>
    </message>
    <message>
      <source>Find the camera and choose it, or type its serial.</source>
      <translation>请查找并选择相机，或输入其序列号。</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Folder of stored images</source>
      <translation>已存图像文件夹</translation>
    </message>
    <message>
      <source>Frame timeout, s</source>
      <translation>取图超时（秒）</translation>
    </message>
    <message>
      <source>Frames from</source>
      <translation>图像来源</translation>
    </message>
    <message>
      <source>GenICam camera</source>
      <translation>GenICam 相机</translation>
    </message>
    <message>
      <source>Hardware</source>
      <translation>硬触发</translation>
    </message>
    <message>
      <source>Hot folder</source>
      <translation>监视文件夹</translation>
    </message>
    <message>
      <source>None yet</source>
      <translation>尚未选择</translation>
    </message>
    <message>
      <source>Path pattern</source>
      <translation>路径格式</translation>
    </message>
    <message>
      <source>Simulator</source>
      <translation>模拟器</translation>
    </message>
    <message>
      <source>Software</source>
      <translation>软触发</translation>
    </message>
    <message>
      <source>Trigger</source>
      <translation>触发方式</translation>
    </message>
    <message>
      <source>Trigger input</source>
      <translation>触发输入</translation>
    </message>
  </context>
  <context>
    <name>CameraSettingsStep</name>
    <message>
      <source>Frames must still look like the taught ones: another brightness fails every unit, and another frame size is an ERROR.</source>
      <translation>图像必须仍与示教图像一致：亮度不同会使所有工件不合格，尺寸不同则判为异常。</translation>
    </message>
    <message>
      <source>Save to the candidate</source>
      <translation>保存到候选版本</translation>
    </message>
    <message>
      <source>Saving the camera's settings</source>
      <translation>正在保存相机设置</translation>
    </message>
  </context>
  <context>
    <name>CameraSetup</name>
    <message>
      <source>Camera</source>
      <translation>相机</translation>
    </message>
    <message>
      <source>No live picture</source>
      <translation>无实时图像</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>重试</translation>
    </message>
  </context>
  <context>
    <name>CameraStep</name>
    <message>
      <source>A panel needs at least one level.</source>
      <translation>面板至少需要一个灰阶。</translation>
    </message>
    <message>
      <source>Camera</source>
      <translation>相机</translation>
    </message>
    <message>
      <source>Levels, in the order shown</source>
      <translation>灰阶（按显示顺序）</translation>
    </message>
    <message>
      <source>Put a good unit under the camera at its brightest. Set the exposure so that nothing saturates, then focus.</source>
      <translation>将良品置于相机下并显示最亮的画面。调整曝光至没有过曝，然后对焦。</translation>
    </message>
  </context>
  <context>
    <name>CandidateBanner</name>
    <message>
      <source>Changes wait in the candidate. The line uses them once it is released.</source>
      <translation>候选版本中有待发布的更改，发布后产线才会使用。</translation>
    </message>
    <message>
      <source>Open the Model page</source>
      <translation>打开模型页</translation>
    </message>
  </context>
  <context>
    <name>CandidateView</name>
    <message>
      <source>! No regression. Known-bad units that still pass: {0}.</source>
      <translation>! 未发现性能退化。仍然漏检的不良样件：{0}。</translation>
    </message>
    <message>
      <source>! Version {0} became active after this candidate was begun, and releasing it would undo that. Discard it and make its changes again.</source>
      <translation>! 此候选版本创建后，版本 {0} 已被启用，发布会撤销该更改。请放弃此候选版本并重新修改。</translation>
    </message>
    <message>
      <source>All limits</source>
      <translation>全部限值</translation>
    </message>
    <message>
      <source>Stored examples that change</source>
      <translation>判定有变化的已存样件</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>The page lists {0} more.</source>
      <translation>另有 {0} 项列在页面上。</translation>
    </message>
    <message>
      <source>There is no candidate.
Changes made under Review, Products and Thresholds gather here, and the line uses them only once you release them.</source>
      <translation>没有候选版本。
在复判、产品和阈值页所做的更改会汇集于此，发布后产线才会使用。</translation>
    </message>
    <message>
      <source>What it contains</source>
      <translation>更改内容</translation>
    </message>
    <message>
      <source>✓ No regression in the limits and {0} synthetic defects. There are no known-bad units to check.</source>
      <translation>✓ 限值和 {0} 个合成缺陷均未发现性能退化。没有可供检查的不良样件。</translation>
    </message>
    <message>
      <source>✓ No regression in the limits, {0} synthetic defects and {1} known-bad units.</source>
      <translation>✓ 限值、{0} 个合成缺陷和 {1} 个不良样件均未发现性能退化。</translation>
    </message>
    <message>
      <source>✕ Regression: {0}.</source>
      <translation>✕ 性能退化：{0}。</translation>
    </message>
    <message>
      <source>✕ The candidate's files are damaged: rebuild it under Coreset.</source>
      <translation>✕ 候选版本的文件已损坏：请在“核心集”中重建。</translation>
    </message>
  </context>
  <context>
    <name>CaptureStep</name>
    <message>
      <source>A PLC reads REVIEW for each. The frames are kept if the window closes.</source>
      <translation>PLC 读到的每个结果均为待复判。关闭窗口后图像仍会保留。</translation>
    </message>
    <message>
      <source>Drop all</source>
      <translation>全部丢弃</translation>
    </message>
    <message>
      <source>Drop all units?</source>
      <translation>丢弃全部工件？</translation>
    </message>
    <message>
      <source>Drop the last</source>
      <translation>丢弃上一个</translation>
    </message>
    <message>
      <source>Dropping the last unit</source>
      <translation>正在丢弃上一个工件</translation>
    </message>
    <message>
      <source>Dropping the units</source>
      <translation>正在丢弃工件</translation>
    </message>
    <message>
      <source>Each unit is shown here as it is taken.</source>
      <translation>采集到的工件会逐个显示在这里。</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Reading the frames</source>
      <translation>正在读取图像</translation>
    </message>
    <message>
      <source>Take units</source>
      <translation>采集工件</translation>
    </message>
    <message>
      <source>The frames of all {0} units are deleted.</source>
      <translation>全部 {0} 个工件的图像将被删除。</translation>
    </message>
    <message>
      <source>Units taken</source>
      <translation>已采集</translation>
    </message>
    <message>
      <source>Units wanted</source>
      <translation>目标数量</translation>
    </message>
    <message>
      <source>{0} of {1}</source>
      <translation>{0} / {1}</translation>
    </message>
  </context>
  <context>
    <name>CapturesBanner</name>
    <message>
      <source>Discard</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Discard the frames?</source>
      <translation>放弃这些图像？</translation>
    </message>
    <message>
      <source>Discarding the frames</source>
      <translation>正在删除图像</translation>
    </message>
    <message>
      <source>Discard…</source>
      <translation>放弃…</translation>
    </message>
    <message>
      <source>Resume</source>
      <translation>继续</translation>
    </message>
    <message>
      <source>The teaching of {0} was not finished. Units kept from the camera: {1}</source>
      <translation>{0} 的示教尚未完成。已保留的相机采集工件：{1}</translation>
    </message>
    <message>
      <source>They are deleted. Whatever was already learned from them stays.</source>
      <translation>图像将被删除，已从中学到的内容仍会保留。</translation>
    </message>
  </context>
  <context>
    <name>CheckBar</name>
    <message>
      <source>Begin the check</source>
      <translation>开始点检</translation>
    </message>
    <message>
      <source>Shift check, step 1 of 2: the golden unit must pass.</source>
      <translation>开班点检第 1 步（共 2 步）：金样必须合格。</translation>
    </message>
    <message>
      <source>Shift check, step 2 of 2: the known-bad unit must fail.</source>
      <translation>开班点检第 2 步（共 2 步）：不良样件必须不合格。</translation>
    </message>
    <message>
      <source>Skip</source>
      <translation>跳过</translation>
    </message>
    <message>
      <source>Skip the shift check?</source>
      <translation>跳过开班点检？</translation>
    </message>
    <message>
      <source>Skip…</source>
      <translation>跳过…</translation>
    </message>
    <message>
      <source>The PLC may order {0}, whose shift check failed. Choose it first.</source>
      <translation>PLC 可能下发产品 {0}，而它的开班点检未通过。请先选择该产品。</translation>
    </message>
    <message>
      <source>The line will run for a shift without proof that it passes good units and catches bad ones. Skipping is recorded in the audit log.</source>
      <translation>本班次产线将在未验证能放行良品、检出不良品的情况下运行。跳过操作会记入审计日志。</translation>
    </message>
    <message>
      <source>The shift check failed: the golden unit did not pass.</source>
      <translation>开班点检失败：金样未通过。</translation>
    </message>
    <message>
      <source>The shift check failed: the known-bad unit was not caught. Call an engineer.</source>
      <translation>开班点检失败：不良样件未被检出。请联系工程师。</translation>
    </message>
    <message>
      <source>The shift check is due. Have the golden and the known-bad unit at hand.</source>
      <translation>需要进行开班点检。请备好金样和不良样件。</translation>
    </message>
  </context>
  <context>
    <name>ClassDialog</name>
    <message>
      <source>A defect falls in the smallest class that holds it. A class with no limit on its count lets any number pass.</source>
      <translation>缺陷归入能容纳它的最小等级。不限数量的等级允许任意多个缺陷。</translation>
    </message>
    <message>
      <source>Count, at most</source>
      <translation>数量上限</translation>
    </message>
    <message>
      <source>Diameter or length, at most</source>
      <translation>直径或长度上限</translation>
    </message>
    <message>
      <source>No limit</source>
      <translation>不限</translation>
    </message>
    <message>
      <source>Shape</source>
      <translation>形状</translation>
    </message>
    <message>
      <source>Size class</source>
      <translation>尺寸等级</translation>
    </message>
    <message>
      <source>Width, at most</source>
      <translation>宽度上限</translation>
    </message>
    <message>
      <source>Zone</source>
      <translation>分区</translation>
    </message>
  </context>
  <context>
    <name>CoresetView</name>
    <message>
      <source>A file of this version is missing or damaged. Rebuild, then release the candidate.</source>
      <translation>此版本有文件丢失或损坏。请重建，然后发布候选版本。</translation>
    </message>
    <message>
      <source>Active version {0}</source>
      <translation>当前版本 {0}</translation>
    </message>
    <message>
      <source>Candidate</source>
      <translation>候选版本</translation>
    </message>
    <message>
      <source>Crowded: all {0:,} entries are taken, and fewer synthetic defects are caught than before on {1}. Enlarging it may bring them back.</source>
      <translation>容量不足：{0:,} 个条目已全部占用，且 {1} 的合成缺陷检出率已下降。扩容可能使其恢复。</translation>
    </message>
    <message>
      <source>Each task also has a reserve that no other can take. Rebuilding learns every taught image again into the candidate, and repairs a damaged model.</source>
      <translation>每个任务另有不会被挤占的保留条目。重建会将全部示教图像重新学习到候选版本中，并修复损坏的模型。</translation>
    </message>
    <message>
      <source>Enlarge…</source>
      <translation>扩容…</translation>
    </message>
    <message>
      <source>Entries</source>
      <translation>条目数</translation>
    </message>
    <message>
      <source>Map</source>
      <translation>分布图</translation>
    </message>
    <message>
      <source>Not crowded. All {0:,} entries are taken, as is usual: new ones replace the most alike. It is crowded once that makes a product catch fewer synthetic defects.</source>
      <translation>容量充足。{0:,} 个条目已全部占用，这是正常现象：新条目会替换最相似的条目。只有当某产品的合成缺陷检出率因此下降时，才算容量不足。</translation>
    </message>
    <message>
      <source>Not crowded: {0:,} of its {1:,} entries are taken.</source>
      <translation>容量充足：{1:,} 个条目中已占用 {0:,} 个。</translation>
    </message>
    <message>
      <source>Nothing is taught yet.</source>
      <translation>尚无示教内容。</translation>
    </message>
    <message>
      <source>Rebuild</source>
      <translation>重建</translation>
    </message>
    <message>
      <source>Rebuilding</source>
      <translation>正在重建</translation>
    </message>
    <message>
      <source>Reserve</source>
      <translation>保留条目</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>占比</translation>
    </message>
    <message>
      <source>Task</source>
      <translation>任务</translation>
    </message>
    <message>
      <source>The candidate is rebuilt. Release it for the line to use it.</source>
      <translation>候选版本已重建，发布后产线才会使用。</translation>
    </message>
  </context>
  <context>
    <name>CycleSection</name>
    <message>
      <source>A board on a serial port or TCP</source>
      <translation>串口或 TCP 驱动板</translation>
    </message>
    <message>
      <source>A port, or socket://HOST:PORT</source>
      <translation>串口，或 socket://主机:端口</translation>
    </message>
    <message>
      <source>As suits the camera</source>
      <translation>根据相机自动选择</translation>
    </message>
    <message>
      <source>Baud rate</source>
      <translation>波特率</translation>
    </message>
    <message>
      <source>Board's port</source>
      <translation>驱动板端口</translation>
    </message>
    <message>
      <source>Most units a second</source>
      <translation>每秒最多工件数</translation>
    </message>
    <message>
      <source>Name the board's port.</source>
      <translation>请填写驱动板端口。</translation>
    </message>
    <message>
      <source>No limit</source>
      <translation>不限</translation>
    </message>
    <message>
      <source>Pattern timeout, s</source>
      <translation>画面超时（秒）</translation>
    </message>
    <message>
      <source>Patterns are shown by</source>
      <translation>画面切换方</translation>
    </message>
    <message>
      <source>The PLC</source>
      <translation>PLC</translation>
    </message>
    <message>
      <source>The camera, once it has a unit</source>
      <translation>相机（检测到工件时）</translation>
    </message>
    <message>
      <source>The operator</source>
      <translation>操作员</translation>
    </message>
    <message>
      <source>The rig on its own, watched by the camera</source>
      <translation>治具自行切换，由相机监视</translation>
    </message>
    <message>
      <source>The simulator</source>
      <translation>模拟器</translation>
    </message>
    <message>
      <source>Unit cycle</source>
      <translation>检测流程</translation>
    </message>
    <message>
      <source>Units are started by</source>
      <translation>检测启动方</translation>
    </message>
  </context>
  <context>
    <name>DamageBanner</name>
    <message>
      <source>Go back to version {0}</source>
      <translation>回退到版本 {0}</translation>
    </message>
  </context>
  <context>
    <name>Demo</name>
    <message>
      <source>Teaching the demo's panel</source>
      <translation>正在示教演示面板</translation>
    </message>
  </context>
  <context>
    <name>Desk</name>
    <message>
      <source>Go on anyway</source>
      <translation>仍然继续</translation>
    </message>
    <message>
      <source>Going on is recorded in the audit log.</source>
      <translation>继续操作会记入审计日志。</translation>
    </message>
    <message>
      <source>Refused</source>
      <translation>已拒绝</translation>
    </message>
  </context>
  <context>
    <name>Devices</name>
    <message>
      <source>{0} An engineer can mend it in Settings.</source>
      <translation>{0}工程师可在“设置”中修复。</translation>
    </message>
  </context>
  <context>
    <name>DevicesTab</name>
    <message>
      <source>Saved. The line uses these devices from its next start.</source>
      <translation>已保存。产线下次启动时使用这些设备。</translation>
    </message>
    <message>
      <source>Saving the devices</source>
      <translation>正在保存设备设置</translation>
    </message>
    <message>
      <source>Stop the line before you change its devices.</source>
      <translation>更改设备前请先停止产线。</translation>
    </message>
    <message>
      <source>The camera cannot be opened: {0}</source>
      <translation>无法打开相机：{0}</translation>
    </message>
    <message>
      <source>{0} What could be read of it is shown: check every setting, and save.</source>
      <translation>{0}已显示能读出的部分：请核对每项设置后保存。</translation>
    </message>
  </context>
  <context>
    <name>DoctorTab</name>
    <message>
      <source>! Note</source>
      <translation>! 注意</translation>
    </message>
    <message>
      <source>Check again</source>
      <translation>重新检查</translation>
    </message>
    <message>
      <source>Checking…</source>
      <translation>正在检查…</translation>
    </message>
    <message>
      <source>Faults to mend: {0}</source>
      <translation>待修复的故障：{0}</translation>
    </message>
    <message>
      <source>No fault was found.</source>
      <translation>未发现故障。</translation>
    </message>
    <message>
      <source>✓ OK</source>
      <translation>✓ 正常</translation>
    </message>
    <message>
      <source>✕ Fault</source>
      <translation>✕ 故障</translation>
    </message>
  </context>
  <context>
    <name>DrawingEditor</name>
    <message>
      <source>Boxes</source>
      <translation>方框</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Drag a box to move it, or its edge to resize it. The dotted outline is the active area that was found. Boxes move with the panel.</source>
      <translation>拖动方框可移动，拖动边缘可调整大小。虚线是自动找到的显示区。方框会随面板移动。</translation>
    </message>
    <message>
      <source>Drag along a known length, then type that length.</source>
      <translation>沿已知长度拖动，然后输入该长度。</translation>
    </message>
    <message>
      <source>Drag out a zone for the grading table. Zone B lies under zone A, and any other on top of it.</source>
      <translation>拖出供判定标准表使用的分区。B 区位于 A 区之下，其他分区位于其上。</translation>
    </message>
    <message>
      <source>Drag out zone A, to be inspected in place of the area that was found.</source>
      <translation>拖出 A 区，代替自动找到的区域进行检测。</translation>
    </message>
    <message>
      <source>Drag over what is neither learned nor scored, such as a serial label.</source>
      <translation>框选既不学习也不评分的部分，如序列号标签。</translation>
    </message>
    <message>
      <source>Fit</source>
      <translation>适应</translation>
    </message>
    <message>
      <source>Mask</source>
      <translation>屏蔽区</translation>
    </message>
    <message>
      <source>Region</source>
      <translation>检测区域</translation>
    </message>
    <message>
      <source>Ruler</source>
      <translation>标尺</translation>
    </message>
    <message>
      <source>Scale</source>
      <translation>比例尺</translation>
    </message>
    <message>
      <source>Select</source>
      <translation>选择</translation>
    </message>
    <message>
      <source>The zone's name</source>
      <translation>分区名称</translation>
    </message>
    <message>
      <source>Zone</source>
      <translation>分区</translation>
    </message>
  </context>
  <context>
    <name>EnlargeDialog</name>
    <message>
      <source>Enlarge</source>
      <translation>扩容</translation>
    </message>
    <message>
      <source>Enlarge the coreset</source>
      <translation>核心集扩容</translation>
    </message>
    <message>
      <source>Entries</source>
      <translation>条目数</translation>
    </message>
    <message>
      <source>It has room for {0:,} entries now. Every taught image is learned again into the candidate. A larger coreset takes longer to search for each shot.</source>
      <translation>当前容量为 {0:,} 个条目。全部示教图像将重新学习到候选版本中。核心集越大，每张图像的检索耗时越长。</translation>
    </message>
  </context>
  <context>
    <name>ExamplesView</name>
    <message>
      <source>Active → candidate</source>
      <translation>当前 → 候选</translation>
    </message>
    <message>
      <source>Covers every known-bad unit, but not {0} of the good shots: a version scores at most {1} a level, and an old one none.</source>
      <translation>涵盖全部不良样件，但不含 {0} 张良品图像：每个版本对每个灰阶最多评分 {1} 张，旧版本则没有评分。</translation>
    </message>
    <message>
      <source>Covers every stored unit. Good ones are scored as if unseen, without a grading table.</source>
      <translation>涵盖全部已存工件。良品按未见样本评分，不使用判定标准表。</translation>
    </message>
    <message>
      <source>Example</source>
      <translation>样件</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>良品</translation>
    </message>
    <message>
      <source>Image</source>
      <translation>图像</translation>
    </message>
    <message>
      <source>Known-bad</source>
      <translation>不良样件</translation>
    </message>
    <message>
      <source>New</source>
      <translation>新增</translation>
    </message>
    <message>
      <source>No verdict of a stored example would change.</source>
      <translation>已存样件的判定均不会变化。</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Removed</source>
      <translation>已移除</translation>
    </message>
    <message>
      <source>Score {0:.2f}; the limit is 1</source>
      <translation>分数 {0:.2f}，限值为 1</translation>
    </message>
    <message>
      <source>✕ Would escape</source>
      <translation>✕ 将漏检</translation>
    </message>
  </context>
  <context>
    <name>ExportBar</name>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export CSV…</source>
      <translation>导出 CSV…</translation>
    </message>
    <message>
      <source>Export HTML…</source>
      <translation>导出 HTML…</translation>
    </message>
    <message>
      <source>Exported to {1}. Records: {0:,}.</source>
      <translation>已导出到 {1}。记录数：{0:,}。</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>The export was cancelled, and no file was written.</source>
      <translation>导出已取消，未写入任何文件。</translation>
    </message>
  </context>
  <context>
    <name>ExposureMeters</name>
    <message>
      <source>Focus</source>
      <translation>对焦</translation>
    </message>
    <message>
      <source>Histogram</source>
      <translation>直方图</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
    </message>
    <message>
      <source>Turn the lens until the bar peaks.</source>
      <translation>转动镜头，直到指示条达到峰值。</translation>
    </message>
    <message>
      <source>{0:.0%} of the best so far</source>
      <translation>当前为最佳值的 {0:.0%}</translation>
    </message>
    <message>
      <source>{0:.1%} saturated</source>
      <translation>过曝 {0:.1%}</translation>
    </message>
    <message>
      <source>{0:.1%} saturated: too bright</source>
      <translation>过曝 {0:.1%}：太亮</translation>
    </message>
  </context>
  <context>
    <name>Facts</name>
    <message>
      <source>Frame size</source>
      <translation>图像尺寸</translation>
    </message>
    <message>
      <source>Good units</source>
      <translation>良品数</translation>
    </message>
    <message>
      <source>Known-bad caught</source>
      <translation>不良样件检出</translation>
    </message>
    <message>
      <source>Known-bad units that pass: {0}</source>
      <translation>漏检的不良样件：{0}</translation>
    </message>
    <message>
      <source>Levels</source>
      <translation>灰阶</translation>
    </message>
    <message>
      <source>Limits</source>
      <translation>限值</translation>
    </message>
    <message>
      <source>Set-up</source>
      <translation>配置</translation>
    </message>
    <message>
      <source>Synthetic caught</source>
      <translation>合成缺陷检出</translation>
    </message>
    <message>
      <source>Varies</source>
      <translation>不一致</translation>
    </message>
    <message>
      <source>{0} of {1}</source>
      <translation>{0} / {1}</translation>
    </message>
  </context>
  <context>
    <name>FilterBar</name>
    <message>
      <source>Any product</source>
      <translation>全部产品</translation>
    </message>
    <message>
      <source>Any verdict</source>
      <translation>全部判定</translation>
    </message>
    <message>
      <source>Lot</source>
      <translation>批次</translation>
    </message>
    <message>
      <source>Serial, or its beginning</source>
      <translation>序列号或其开头</translation>
    </message>
  </context>
  <context>
    <name>Flow</name>
    <message>
      <source>Back</source>
      <translation>上一步</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Finish</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>下一步</translation>
    </message>
  </context>
  <context>
    <name>FolderDialog</name>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Path pattern</source>
      <translation>路径格式</translation>
    </message>
  </context>
  <context>
    <name>FolderField</name>
    <message>
      <source>Browse…</source>
      <translation>浏览…</translation>
    </message>
  </context>
  <context>
    <name>FolderStep</name>
    <message>
      <source>Choose a folder, then read it.</source>
      <translation>请选择文件夹，然后读取。</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Images: {0}    Units: {1}    Repeats: {2}    Unusable: {3}</source>
      <translation>图像：{0}    工件：{1}    重复：{2}    不可用：{3}</translation>
    </message>
    <message>
      <source>Left out</source>
      <translation>已排除</translation>
    </message>
    <message>
      <source>Path pattern</source>
      <translation>路径格式</translation>
    </message>
    <message>
      <source>Read the folder</source>
      <translation>读取文件夹</translation>
    </message>
    <message>
      <source>Reading the folder</source>
      <translation>正在读取文件夹</translation>
    </message>
  </context>
  <context>
    <name>ForecastPanel</name>
    <message>
      <source>A line fitted to these very examples may do worse on new units.</source>
      <translation>专门针对这些样件调整的阈值，在新工件上的效果可能较差。</translation>
    </message>
    <message>
      <source>Another {0:,} are not scored at every level, and do not count.</source>
      <translation>另有 {0:,} 个并非每个灰阶都有评分，不计入。</translation>
    </message>
    <message>
      <source>At most {0:.1%}</source>
      <translation>不超过 {0:.1%}</translation>
    </message>
    <message>
      <source>Bounds hold at 95% confidence. Showing at most 1% false rejects takes {0:,} good units without a reject, and the aim of {1:g}% takes {2:,}. Here {3:,} are scored.</source>
      <translation>上限的置信度为 95%。证明过杀率不超过 1% 需要 {0:,} 个良品无一拒收，达到 {1:g}% 的目标则需要 {2:,} 个。目前已评分 {3:,} 个。</translation>
    </message>
    <message>
      <source>Escapes</source>
      <translation>漏检</translation>
    </message>
    <message>
      <source>False rejects</source>
      <translation>过杀</translation>
    </message>
    <message>
      <source>Good units are counted without the grading table, and escapes at a moved line are an estimate until it is applied.</source>
      <translation>良品统计不使用判定标准表；移动阈值线后的漏检数在应用之前只是估计值。</translation>
    </message>
    <message>
      <source>Not known</source>
      <translation>未知</translation>
    </message>
    <message>
      <source>REVIEW stands in for PASS, since {0}.</source>
      <translation>由于{0}，合格品将判为待复判。</translation>
    </message>
    <message>
      <source>Synthetic missed</source>
      <translation>合成缺陷漏检</translation>
    </message>
    <message>
      <source>The bound on escapes holds only for defects like the known-bad ones.</source>
      <translation>漏检率上限仅对与不良样件类似的缺陷成立。</translation>
    </message>
    <message>
      <source>What the sample supports</source>
      <translation>样本可支持的结论</translation>
    </message>
    <message>
      <source>Whole units</source>
      <translation>按整件统计</translation>
    </message>
    <message>
      <source>With no known-bad example, nothing is known of real escapes.</source>
      <translation>没有不良样件，无法得知实际漏检情况。</translation>
    </message>
    <message>
      <source>{0} of {1}</source>
      <translation>{0} / {1}</translation>
    </message>
  </context>
  <context>
    <name>FormDialog</name>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>OK</source>
      <translation>确定</translation>
    </message>
  </context>
  <context>
    <name>GalleryCard</name>
    <message>
      <source>All verdicts</source>
      <translation>全部判定</translation>
    </message>
    <message>
      <source>By difference</source>
      <translation>按差异</translation>
    </message>
    <message>
      <source>By name</source>
      <translation>按名称</translation>
    </message>
    <message>
      <source>By score</source>
      <translation>按分数</translation>
    </message>
    <message>
      <source>By verdict</source>
      <translation>按判定</translation>
    </message>
    <message>
      <source>Only those that differ</source>
      <translation>仅显示不一致的</translation>
    </message>
    <message>
      <source>{0} shown; {1} of {2} units inspected</source>
      <translation>显示 {0} 个；已检测 {1} / {2} 个工件</translation>
    </message>
  </context>
  <context>
    <name>HeatmapView</name>
    <message>
      <source>limit</source>
      <translation>限值</translation>
    </message>
  </context>
  <context>
    <name>Histogram</name>
    <message>
      <source>Good, as if unseen: {0}</source>
      <translation>良品（按未见样本）：{0}</translation>
    </message>
    <message>
      <source>Known-bad: {0}</source>
      <translation>不良样件：{0}</translation>
    </message>
    <message>
      <source>Score, where the calibrated limit is 1</source>
      <translation>分数（校准限值为 1）</translation>
    </message>
    <message>
      <source>Synthetic, by CADIC alone: {0}</source>
      <translation>合成缺陷（仅 CADIC）：{0}</translation>
    </message>
    <message>
      <source>always</source>
      <translation>必拒</translation>
    </message>
  </context>
  <context>
    <name>HistoryPage</name>
    <message>
      <source>History</source>
      <translation>历史记录</translation>
    </message>
    <message>
      <source>Images are not being kept: {0}</source>
      <translation>图像未能留存：{0}</translation>
    </message>
    <message>
      <source>No record matches this search.</source>
      <translation>没有符合条件的记录。</translation>
    </message>
    <message>
      <source>No unit has been inspected yet. Each one will be listed here.</source>
      <translation>尚未检测任何工件。检测过的工件都会列在这里。</translation>
    </message>
    <message>
      <source>Records: {0:,}</source>
      <translation>记录数：{0:,}</translation>
    </message>
  </context>
  <context>
    <name>JobBar</name>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>{0}: {1} of {2}, {3} s left</source>
      <translation>{0}：{1} / {2}，剩余 {3} 秒</translation>
    </message>
  </context>
  <context>
    <name>KindChanges</name>
    <message>
      <source>Defects taught to the candidate: {0}. Left out: {1}. {2}</source>
      <translation>已示教到候选版本的缺陷：{0} 处。未采用：{1} 项。{2}</translation>
    </message>
    <message>
      <source>Defects taught: {0}. Release the candidate on the Model page.</source>
      <translation>已示教缺陷：{0} 处。请在模型页发布候选版本。</translation>
    </message>
    <message>
      <source>Forget</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Forget the kind</source>
      <translation>删除缺陷类型</translation>
    </message>
    <message>
      <source>Forgetting a kind</source>
      <translation>正在删除缺陷类型</translation>
    </message>
    <message>
      <source>Forgotten. Release the candidate on the Model page.</source>
      <translation>已删除。请在模型页发布候选版本。</translation>
    </message>
    <message>
      <source>Teach</source>
      <translation>示教</translation>
    </message>
    <message>
      <source>Teach from folders</source>
      <translation>从文件夹示教</translation>
    </message>
    <message>
      <source>Teaching kinds</source>
      <translation>正在示教缺陷类型</translation>
    </message>
    <message>
      <source>The candidate forgets {0} and its examples. Records keep their names.</source>
      <translation>将从候选版本中删除 {0} 及其样本。已有记录中的类型名称保持不变。</translation>
    </message>
    <message>
      <source>The folder holds one folder of defective units for each kind.</source>
      <translation>所选文件夹中，每种缺陷类型各有一个存放不良品图像的子文件夹。</translation>
    </message>
  </context>
  <context>
    <name>KindField</name>
    <message>
      <source>Name its kind</source>
      <translation>标注缺陷类型</translation>
    </message>
  </context>
  <context>
    <name>KindsDialog</name>
    <message>
      <source>Forget the kind…</source>
      <translation>删除类型…</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Kinds of defect</source>
      <translation>缺陷类型</translation>
    </message>
    <message>
      <source>Method</source>
      <translation>分类方法</translation>
    </message>
    <message>
      <source>Name defects beside their pictures, then teach the names as one batch. A kind needs two units, and about twenty to be reliable. Kinds never change a verdict.</source>
      <translation>请先在缺陷图像旁标注类型，再整批示教。每种类型至少需要两个工件，约二十个才可靠。缺陷类型不会改变判定结果。</translation>
    </message>
    <message>
      <source>Nearest mean</source>
      <translation>最近均值</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Shared covariance (recommended)</source>
      <translation>共享协方差（推荐）</translation>
    </message>
    <message>
      <source>Taught</source>
      <translation>已示教</translation>
    </message>
    <message>
      <source>Teach from folders…</source>
      <translation>从文件夹示教…</translation>
    </message>
    <message>
      <source>Teach the candidate ({0})</source>
      <translation>示教到候选版本（{0}）</translation>
    </message>
    <message>
      <source>Waiting</source>
      <translation>待示教</translation>
    </message>
  </context>
  <context>
    <name>LanguageChoice</name>
    <message>
      <source>As the desktop</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>The language changes when Inspector is next opened.</source>
      <translation>语言将在下次打开 Inspector 时切换。</translation>
    </message>
  </context>
  <context>
    <name>LanguageDialog</name>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
  </context>
  <context>
    <name>LearningStep</name>
    <message>
      <source>Images: {0}    Units: {1}</source>
      <translation>图像：{0}    工件：{1}</translation>
    </message>
    <message>
      <source>Keep</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Learn</source>
      <translation>学习</translation>
    </message>
    <message>
      <source>Levels: {0}</source>
      <translation>灰阶：{0}</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stopping, or closing the window, changes nothing.</source>
      <translation>停止或关闭窗口不会造成任何更改。</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>摘要</translation>
    </message>
    <message>
      <source>Teaching {0}</source>
      <translation>正在示教 {0}</translation>
    </message>
    <message>
      <source>These are not yet levels of the product, and would be added: {0}</source>
      <translation>以下灰阶尚不属于该产品，将被添加：{0}</translation>
    </message>
    <message>
      <source>This goes into the candidate. The line can run meanwhile.</source>
      <translation>结果将写入候选版本，期间产线可继续运行。</translation>
    </message>
  </context>
  <context>
    <name>LevelList</name>
    <message>
      <source> s</source>
      <translation> 秒</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Earlier</source>
      <translation>上移</translation>
    </message>
    <message>
      <source>Later</source>
      <translation>下移</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Settle time</source>
      <translation>稳定时间</translation>
    </message>
    <message>
      <source>The level's name</source>
      <translation>灰阶名称</translation>
    </message>
    <message>
      <source>level {0}</source>
      <translation>灰阶 {0}</translation>
    </message>
  </context>
  <context>
    <name>LevelsDialog</name>
    <message>
      <source>Levels</source>
      <translation>灰阶</translation>
    </message>
    <message>
      <source>Levels are shown in this order, and the pattern driver is sent these names. Files under a level's taught name still go to it.</source>
      <translation>灰阶按此顺序显示，这些名称会发送给画面驱动器。使用示教时名称的文件仍归入对应灰阶。</translation>
    </message>
    <message>
      <source>Save to the candidate</source>
      <translation>保存到候选版本</translation>
    </message>
  </context>
  <context>
    <name>LevelsStep</name>
    <message>
      <source>A new level…</source>
      <translation>新灰阶…</translation>
    </message>
    <message>
      <source>Check that each level holds one gray, and every unit once.</source>
      <translation>请确认每个灰阶只含一种灰度，且每个工件各出现一次。</translation>
    </message>
    <message>
      <source>Choose the shots that do not belong here.</source>
      <translation>请选择不属于此灰阶的图像。</translation>
    </message>
    <message>
      <source>Gray</source>
      <translation>灰度</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>排除</translation>
    </message>
    <message>
      <source>Left out</source>
      <translation>已排除</translation>
    </message>
    <message>
      <source>Level</source>
      <translation>灰阶</translation>
    </message>
    <message>
      <source>Levels</source>
      <translation>灰阶</translation>
    </message>
    <message>
      <source>Merge into</source>
      <translation>合并到</translation>
    </message>
    <message>
      <source>Move</source>
      <translation>移动</translation>
    </message>
    <message>
      <source>Move to</source>
      <translation>移动到</translation>
    </message>
    <message>
      <source>Move to a new level</source>
      <translation>移动到新灰阶</translation>
    </message>
    <message>
      <source>Rename</source>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Rename the level</source>
      <translation>重命名灰阶</translation>
    </message>
    <message>
      <source>Rename…</source>
      <translation>重命名…</translation>
    </message>
    <message>
      <source>Shots</source>
      <translation>图像数</translation>
    </message>
    <message>
      <source>Shots chosen: {0}</source>
      <translation>已选图像：{0}</translation>
    </message>
    <message>
      <source>Units without exactly one shot of each level: {0}, such as {1}.</source>
      <translation>并非每个灰阶恰有一张图像的工件：{0} 个，例如 {1}。</translation>
    </message>
  </context>
  <context>
    <name>LimitsTable</name>
    <message>
      <source>Active</source>
      <translation>当前版本</translation>
    </message>
    <message>
      <source>Candidate</source>
      <translation>候选版本</translation>
    </message>
    <message>
      <source>Level</source>
      <translation>灰阶</translation>
    </message>
    <message>
      <source>Limit</source>
      <translation>限值</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>✕ Clearly wider</source>
      <translation>✕ 明显放宽</translation>
    </message>
  </context>
  <context>
    <name>LineControl</name>
    <message>
      <source>Do the shift check first, or skip it.</source>
      <translation>请先完成或跳过开班点检。</translation>
    </message>
    <message>
      <source>The line has stopped, since the shift check is due.</source>
      <translation>需要进行开班点检，产线已停止。</translation>
    </message>
  </context>
  <context>
    <name>LinePage</name>
    <message>
      <source>Change…</source>
      <translation>更改…</translation>
    </message>
    <message>
      <source>Inspect</source>
      <translation>检测</translation>
    </message>
    <message>
      <source>Live picture</source>
      <translation>实时图像</translation>
    </message>
    <message>
      <source>Lot</source>
      <translation>批次</translation>
    </message>
    <message>
      <source>Operator</source>
      <translation>操作员</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Recent units</source>
      <translation>最近工件</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>启动</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>{0} is no longer released.</source>
      <translation>{0} 已不在发布的版本中。</translation>
    </message>
  </context>
  <context>
    <name>LotDialog</name>
    <message>
      <source>Both are stored with each unit.</source>
      <translation>两者都会随每个工件一起保存。</translation>
    </message>
    <message>
      <source>Lot</source>
      <translation>批次</translation>
    </message>
    <message>
      <source>Lot and operator</source>
      <translation>批次和操作员</translation>
    </message>
    <message>
      <source>Operator</source>
      <translation>操作员</translation>
    </message>
  </context>
  <context>
    <name>MainWindow</name>
    <message>
      <source>Loading…</source>
      <translation>正在加载…</translation>
    </message>
    <message>
      <source>The workspace cannot be opened.

{0}</source>
      <translation>无法打开工作区。

{0}</translation>
    </message>
  </context>
  <context>
    <name>MapPlot</name>
    <message>
      <source>Laying out the map: {0:.0%}</source>
      <translation>正在生成分布图：{0:.0%}</translation>
    </message>
    <message>
      <source>Near points are alike; the gaps between clusters mean little.</source>
      <translation>相邻的点彼此相似；簇与簇的间距意义不大。</translation>
    </message>
    <message>
      <source>t-SNE of a sample: {0:,} of {1:,} entries, with small tasks favoured.</source>
      <translation>抽样 t-SNE：从 {1:,} 个条目中抽取 {0:,} 个，优先抽取小任务。</translation>
    </message>
    <message>
      <source>t-SNE of all {0:,} entries.</source>
      <translation>全部 {0:,} 个条目的 t-SNE。</translation>
    </message>
  </context>
  <context>
    <name>ModelPage</name>
    <message>
      <source>Candidate</source>
      <translation>候选版本</translation>
    </message>
    <message>
      <source>Changing the active version</source>
      <translation>正在切换当前版本</translation>
    </message>
    <message>
      <source>Coreset</source>
      <translation>核心集</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Discard the candidate?</source>
      <translation>放弃候选版本？</translation>
    </message>
    <message>
      <source>Discarding</source>
      <translation>正在放弃</translation>
    </message>
    <message>
      <source>Discard…</source>
      <translation>放弃…</translation>
    </message>
    <message>
      <source>Every change in it is lost. The line goes on with the active version.</source>
      <translation>其中的所有更改都将丢失。产线继续使用当前版本。</translation>
    </message>
    <message>
      <source>Make active</source>
      <translation>启用</translation>
    </message>
    <message>
      <source>Make version {0} active?</source>
      <translation>启用版本 {0}？</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>More bad parts may pass. Releasing it is recorded in the audit log.</source>
      <translation>可能有更多不良品漏检。发布操作会记入审计日志。</translation>
    </message>
    <message>
      <source>No version is released yet.</source>
      <translation>尚未发布任何版本。</translation>
    </message>
    <message>
      <source>Release</source>
      <translation>发布</translation>
    </message>
    <message>
      <source>Release a candidate with a regression?</source>
      <translation>发布存在性能退化的候选版本？</translation>
    </message>
    <message>
      <source>Release anyway</source>
      <translation>仍然发布</translation>
    </message>
    <message>
      <source>Release anyway…</source>
      <translation>仍然发布…</translation>
    </message>
    <message>
      <source>Released versions</source>
      <translation>已发布版本</translation>
    </message>
    <message>
      <source>Releasing</source>
      <translation>正在发布</translation>
    </message>
    <message>
      <source>Roll back</source>
      <translation>回退</translation>
    </message>
    <message>
      <source>Roll back to version {0}</source>
      <translation>回退到版本 {0}</translation>
    </message>
    <message>
      <source>The line then inspects with that version's products and limits.</source>
      <translation>此后产线将使用该版本的产品和限值进行检测。</translation>
    </message>
    <message>
      <source>The line uses version {0}.</source>
      <translation>产线正在使用版本 {0}。</translation>
    </message>
    <message>
      <source>Version {0} is active. The line takes it up with the next unit.</source>
      <translation>版本 {0} 已启用，产线从下一个工件开始使用。</translation>
    </message>
  </context>
  <context>
    <name>Moving</name>
    <message>
      <source>Exporting {0}</source>
      <translation>正在导出 {0}</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Import a product</source>
      <translation>导入产品</translation>
    </message>
    <message>
      <source>Importing {0}</source>
      <translation>正在导入 {0}</translation>
    </message>
    <message>
      <source>It passes no unit until you add this station's own good units, from which its limits are then measured.</source>
      <translation>添加本工位的良品之前，该产品不会判任何工件合格。添加后将根据这些良品测定限值。</translation>
    </message>
    <message>
      <source>{0} is saved as {1}.</source>
      <translation>{0} 已保存为 {1}。</translation>
    </message>
  </context>
  <context>
    <name>NameDialog</name>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
  </context>
  <context>
    <name>Navigation</name>
    <message>
      <source>Engineer</source>
      <translation>工程师</translation>
    </message>
    <message>
      <source>Hand back to the operator</source>
      <translation>切换回操作员</translation>
    </message>
    <message>
      <source>History</source>
      <translation>历史记录</translation>
    </message>
    <message>
      <source>Inspect</source>
      <translation>检测</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Operator</source>
      <translation>操作员</translation>
    </message>
    <message>
      <source>Products</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>回放</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>复判</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Sign in as the engineer</source>
      <translation>以工程师身份登录</translation>
    </message>
    <message>
      <source>Statistics</source>
      <translation>统计</translation>
    </message>
    <message>
      <source>Thresholds</source>
      <translation>阈值</translation>
    </message>
  </context>
  <context>
    <name>NewDrawingStep</name>
    <message>
      <source>Finding the panel…</source>
      <translation>正在查找面板…</translation>
    </message>
    <message>
      <source>Masks and scale</source>
      <translation>屏蔽区和比例尺</translation>
    </message>
    <message>
      <source>Nothing has to be drawn. Mask what differs on each unit, and give a scale for sizes in millimetres.</source>
      <translation>此步可以不绘制。请屏蔽各工件互不相同的部分；设置比例尺后尺寸以毫米表示。</translation>
    </message>
  </context>
  <context>
    <name>NewPasswordDialog</name>
    <message>
      <source>New password</source>
      <translation>新密码</translation>
    </message>
    <message>
      <source>Once more</source>
      <translation>再次输入</translation>
    </message>
    <message>
      <source>Only the engineer may change models, limits and devices. Choose a password of {0} characters or more.</source>
      <translation>只有工程师可以更改模型、限值和设备。请设置至少 {0} 个字符的密码。</translation>
    </message>
    <message>
      <source>Present password</source>
      <translation>当前密码</translation>
    </message>
    <message>
      <source>Set the engineer's password</source>
      <translation>设置工程师密码</translation>
    </message>
    <message>
      <source>The two passwords differ.</source>
      <translation>两次输入的密码不一致。</translation>
    </message>
  </context>
  <context>
    <name>Overview</name>
    <message>
      <source>Accept</source>
      <translation>接受</translation>
    </message>
    <message>
      <source>Accept marks…</source>
      <translation>接受标记…</translation>
    </message>
    <message>
      <source>Add good units</source>
      <translation>添加良品</translation>
    </message>
    <message>
      <source>Are these levels one gray?</source>
      <translation>这些灰阶是同一灰度吗？</translation>
    </message>
    <message>
      <source>Camera</source>
      <translation>相机</translation>
    </message>
    <message>
      <source>Candidate</source>
      <translation>候选版本</translation>
    </message>
    <message>
      <source>Clone</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Clone the product</source>
      <translation>复制产品</translation>
    </message>
    <message>
      <source>Clone…</source>
      <translation>复制…</translation>
    </message>
    <message>
      <source>Cloning {0}</source>
      <translation>正在复制 {0}</translation>
    </message>
    <message>
      <source>Do good panels have these marks?</source>
      <translation>良品面板上有这些标记吗？</translation>
    </message>
    <message>
      <source>E-paper panel</source>
      <translation>电子纸面板</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Facts</source>
      <translation>概况</translation>
    </message>
    <message>
      <source>Imported: add this station's own good units</source>
      <translation>已导入：请添加本工位的良品</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>导入…</translation>
    </message>
    <message>
      <source>Keep bad units</source>
      <translation>添加不良样件</translation>
    </message>
    <message>
      <source>Levels…</source>
      <translation>灰阶…</translation>
    </message>
    <message>
      <source>Masks and scale</source>
      <translation>屏蔽区和比例尺</translation>
    </message>
    <message>
      <source>Merge</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>Merge levels…</source>
      <translation>合并灰阶…</translation>
    </message>
    <message>
      <source>Most taught panels show a sharp line or spot in these boxes: {0}. Look at them under Masks and scale. If they are accepted, a panel with such a mark passes.</source>
      <translation>大多数示教面板在这些框内有清晰的线或点：{0}。请在“屏蔽区和比例尺”中查看。接受后，带有此类标记的面板将判为合格。</translation>
    </message>
    <message>
      <source>New product</source>
      <translation>新建产品</translation>
    </message>
    <message>
      <source>No product yet.
A new one takes about 30 good units.</source>
      <translation>尚无产品。
新建产品约需 30 个良品。</translation>
    </message>
    <message>
      <source>Once the candidate is released, the line no longer offers {0}. Its records, images and earlier versions stay.</source>
      <translation>候选版本发布后，产线将不再提供 {0}。其记录、图像和早期版本仍会保留。</translation>
    </message>
    <message>
      <source>Only in the candidate</source>
      <translation>仅在候选版本中</translation>
    </message>
    <message>
      <source>Part</source>
      <translation>零件</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Products</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Provisional</source>
      <translation>试用</translation>
    </message>
    <message>
      <source>Provisional: REVIEW stands in for PASS</source>
      <translation>试用：合格品将判为待复判</translation>
    </message>
    <message>
      <source>Released</source>
      <translation>已发布</translation>
    </message>
    <message>
      <source>Retire</source>
      <translation>停用</translation>
    </message>
    <message>
      <source>Retire the product?</source>
      <translation>停用该产品？</translation>
    </message>
    <message>
      <source>Retire…</source>
      <translation>停用…</translation>
    </message>
    <message>
      <source>Retiring {0}</source>
      <translation>正在停用 {0}</translation>
    </message>
    <message>
      <source>Saving the settings</source>
      <translation>正在保存设置</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Taught images</source>
      <translation>示教图像</translation>
    </message>
    <message>
      <source>The clone starts with the same settings and images.</source>
      <translation>副本初始的设置和图像与原产品相同。</translation>
    </message>
    <message>
      <source>{0} and {1} cannot be told apart. If they are merged, a unit still needs a shot of each, and a panel that shows one in place of the other passes.</source>
      <translation>无法区分 {0} 和 {1}。合并后，每个工件仍需各拍一张图像，而把其中一个显示成另一个的面板将判为合格。</translation>
    </message>
    <message>
      <source>{0} copy</source>
      <translation>{0} 副本</translation>
    </message>
  </context>
  <context>
    <name>PatchPair</name>
    <message>
      <source>Nearest good patch</source>
      <translation>最相似的良品区块</translation>
    </message>
    <message>
      <source>Taught as {0}</source>
      <translation>示教图像 {0}</translation>
    </message>
    <message>
      <source>This unit</source>
      <translation>本工件</translation>
    </message>
  </context>
  <context>
    <name>PatchPairs</name>
    <message>
      <source>No defect is outlined.</source>
      <translation>没有标出缺陷。</translation>
    </message>
  </context>
  <context>
    <name>PatternField</name>
    <message>
      <source>Auto: from the product or the file names</source>
      <translation>自动：依据产品或文件名</translation>
    </message>
  </context>
  <context>
    <name>PeriodPicker</name>
    <message>
      <source>Any time</source>
      <translation>全部时间</translation>
    </message>
    <message>
      <source>First day</source>
      <translation>起始日期</translation>
    </message>
    <message>
      <source>From – to</source>
      <translation>自定义日期</translation>
    </message>
    <message>
      <source>Last 30 days</source>
      <translation>最近 30 天</translation>
    </message>
    <message>
      <source>Last 7 days</source>
      <translation>最近 7 天</translation>
    </message>
    <message>
      <source>Last day</source>
      <translation>结束日期</translation>
    </message>
    <message>
      <source>Today</source>
      <translation>今天</translation>
    </message>
  </context>
  <context>
    <name>PlantTab</name>
    <message>
      <source>Forwarding is off.</source>
      <translation>数据上传已关闭。</translation>
    </message>
    <message>
      <source>Leave it empty to forward nothing. The password belongs in PostgreSQL's own password file, not here.</source>
      <translation>留空则不上传。密码请写入 PostgreSQL 自己的密码文件，不要填在这里。</translation>
    </message>
    <message>
      <source>Outbox</source>
      <translation>上传队列</translation>
    </message>
    <message>
      <source>Plant's database</source>
      <translation>工厂数据库</translation>
    </message>
    <message>
      <source>PostgreSQL address</source>
      <translation>PostgreSQL 地址</translation>
    </message>
    <message>
      <source>Saved.</source>
      <translation>已保存。</translation>
    </message>
    <message>
      <source>Saving the plant's database</source>
      <translation>正在保存工厂数据库设置</translation>
    </message>
    <message>
      <source>Since {0}: {1}</source>
      <translation>自 {0} 起：{1}</translation>
    </message>
    <message>
      <source>The demo forwards nothing.</source>
      <translation>演示模式不上传数据。</translation>
    </message>
    <message>
      <source>The history so far is sent too. An outage never stops the line.</source>
      <translation>已有的历史记录也会上传。连接中断不会导致停线。</translation>
    </message>
    <message>
      <source>This station's name</source>
      <translation>本工位名称</translation>
    </message>
    <message>
      <source>Units not yet forwarded: {0}</source>
      <translation>待上传工件：{0}</translation>
    </message>
  </context>
  <context>
    <name>PlcSection</name>
    <message>
      <source>'{0}' is not a product number.</source>
      <translation>“{0}”不是有效的产品编号。</translation>
    </message>
    <message>
      <source>Heartbeat timeout, s</source>
      <translation>心跳超时（秒）</translation>
    </message>
    <message>
      <source>No PLC can reach 127.0.0.1. Modbus has no password, so name this computer's address on the machine's own network only.</source>
      <translation>PLC 无法访问 127.0.0.1。Modbus 没有密码保护，请只填写本机在设备专用网络中的地址。</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>PLC over Modbus TCP</source>
      <translation>PLC（Modbus TCP）</translation>
    </message>
    <message>
      <source>Product numbers</source>
      <translation>产品编号</translation>
    </message>
    <message>
      <source>Station's address</source>
      <translation>工位地址</translation>
    </message>
    <message>
      <source>TCP port</source>
      <translation>TCP 端口</translation>
    </message>
    <message>
      <source>The PLC will take the verdicts on these frames for those of real parts.</source>
      <translation>PLC 会把对这些图像的判定当作真实工件的判定。</translation>
    </message>
    <message>
      <source>Two products have the number {0}.</source>
      <translation>有两个产品的编号都是 {0}。</translation>
    </message>
  </context>
  <context>
    <name>PreferencesTab</name>
    <message>
      <source>After so long, the check with known units is due again.</source>
      <translation>超过此时长后，需再次用样件点检。</translation>
    </message>
    <message>
      <source>Any age</source>
      <translation>不限</translation>
    </message>
    <message>
      <source>Beyond that, old images are deleted. Their records stay.</source>
      <translation>超出后将删除旧图像，其记录仍会保留。</translation>
    </message>
    <message>
      <source>Change the password…</source>
      <translation>修改密码…</translation>
    </message>
    <message>
      <source>Days to keep them</source>
      <translation>最长留存（天）</translation>
    </message>
    <message>
      <source>Engineer</source>
      <translation>工程师</translation>
    </message>
    <message>
      <source>Every unit</source>
      <translation>全部工件</translation>
    </message>
    <message>
      <source>Hours in a shift</source>
      <translation>班次时长（小时）</translation>
    </message>
    <message>
      <source>Keep the images of</source>
      <translation>留存范围</translation>
    </message>
    <message>
      <source>Kept images</source>
      <translation>图像留存</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Line</source>
      <translation>产线</translation>
    </message>
    <message>
      <source>No unit</source>
      <translation>不留存</translation>
    </message>
    <message>
      <source>Nothing has changed.</source>
      <translation>没有任何更改。</translation>
    </message>
    <message>
      <source>Rejects to alarm</source>
      <translation>连续拒收报警数</translation>
    </message>
    <message>
      <source>Room for them, GB</source>
      <translation>存储配额（GB）</translation>
    </message>
    <message>
      <source>Saved.</source>
      <translation>已保存。</translation>
    </message>
    <message>
      <source>Saving the preferences</source>
      <translation>正在保存首选项</translation>
    </message>
    <message>
      <source>So many rejects in a row raise an alarm.</source>
      <translation>连续拒收达到此数量时报警。</translation>
    </message>
    <message>
      <source>Taught images and known-bad examples are never deleted.</source>
      <translation>示教图像和不良样件永不删除。</translation>
    </message>
    <message>
      <source>The demo needs no password.</source>
      <translation>演示模式不需要密码。</translation>
    </message>
    <message>
      <source>The engineer is signed out after 15 minutes away from the screen.</source>
      <translation>工程师 15 分钟无操作后自动退出登录。</translation>
    </message>
    <message>
      <source>The password is changed.</source>
      <translation>密码已修改。</translation>
    </message>
    <message>
      <source>Units that do not pass</source>
      <translation>未判为合格的工件</translation>
    </message>
    <message>
      <source>Window</source>
      <translation>界面</translation>
    </message>
  </context>
  <context>
    <name>ProductsPage</name>
    <message>
      <source>Camera settings of {0}</source>
      <translation>{0} 的相机设置</translation>
    </message>
    <message>
      <source>Every one of those images was already known.</source>
      <translation>这些图像均已存在。</translation>
    </message>
    <message>
      <source>Masks and scale of {0}</source>
      <translation>{0} 的屏蔽区和比例尺</translation>
    </message>
    <message>
      <source>The change waits in the candidate. Release it on the Model page.</source>
      <translation>更改已存入候选版本，请在模型页发布。</translation>
    </message>
    <message>
      <source>There is no product {0}.</source>
      <translation>产品 {0} 不存在。</translation>
    </message>
  </context>
  <context>
    <name>QuestionBar</name>
    <message>
      <source>Go</source>
      <translation>执行</translation>
    </message>
    <message>
      <source>Load a unit, then scan its serial or press the pedal.</source>
      <translation>请放入工件，然后扫描序列号或踩下踏板。</translation>
    </message>
    <message>
      <source>Load a unit, then scan or type its serial.</source>
      <translation>请放入工件，然后扫描或输入序列号。</translation>
    </message>
    <message>
      <source>Load the golden unit, then press Enter.</source>
      <translation>请放入金样，然后按回车键。</translation>
    </message>
    <message>
      <source>Load the known-bad unit, then press Enter.</source>
      <translation>请放入不良样件，然后按回车键。</translation>
    </message>
    <message>
      <source>Load {0} again, then press Enter.</source>
      <translation>请重新放入 {0}，然后按回车键。</translation>
    </message>
    <message>
      <source>Scan or type a serial</source>
      <translation>扫描或输入序列号</translation>
    </message>
    <message>
      <source>Serials come with the units</source>
      <translation>序列号随工件自动提供</translation>
    </message>
    <message>
      <source>Show {0} on the panel, then press Enter.</source>
      <translation>请在面板上显示 {0}，然后按回车键。</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>正在启动…</translation>
    </message>
    <message>
      <source>Stopped</source>
      <translation>已停止</translation>
    </message>
    <message>
      <source>Stopped. Press Enter or the pedal to start.</source>
      <translation>已停止。按回车键或踩下踏板启动。</translation>
    </message>
    <message>
      <source>{0}: {1}</source>
      <translation>{0}：{1}</translation>
    </message>
  </context>
  <context>
    <name>RecentUnits</name>
    <message>
      <source>Golden</source>
      <translation>金样</translation>
    </message>
    <message>
      <source>Known-bad</source>
      <translation>不良样件</translation>
    </message>
  </context>
  <context>
    <name>RecordFacts</name>
    <message>
      <source>Cycle time</source>
      <translation>节拍</translation>
    </message>
    <message>
      <source>Dismissed</source>
      <translation>已忽略</translation>
    </message>
    <message>
      <source>First test</source>
      <translation>初检</translation>
    </message>
    <message>
      <source>Golden unit</source>
      <translation>金样</translation>
    </message>
    <message>
      <source>Known-bad unit</source>
      <translation>不良样件</translation>
    </message>
    <message>
      <source>Lot</source>
      <translation>批次</translation>
    </message>
    <message>
      <source>Model version</source>
      <translation>模型版本</translation>
    </message>
    <message>
      <source>Operator</source>
      <translation>操作员</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Retest</source>
      <translation>重测</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>复判</translation>
    </message>
    <message>
      <source>Ruled bad</source>
      <translation>复判为不良品</translation>
    </message>
    <message>
      <source>Ruled good</source>
      <translation>复判为良品</translation>
    </message>
    <message>
      <source>Stored or simulated frames</source>
      <translation>已存图像或模拟图像</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>检测类型</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Waiting</source>
      <translation>等待中</translation>
    </message>
    <message>
      <source>{0:.2f} s</source>
      <translation>{0:.2f} 秒</translation>
    </message>
  </context>
  <context>
    <name>RecordTable</name>
    <message>
      <source>Lot</source>
      <translation>批次</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Serial</source>
      <translation>序列号</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>判定</translation>
    </message>
  </context>
  <context>
    <name>RecordView</name>
    <message>
      <source>Defects</source>
      <translation>缺陷</translation>
    </message>
    <message>
      <source>Defects ({0})</source>
      <translation>缺陷（{0}）</translation>
    </message>
    <message>
      <source>Inspecting again with version {0}…</source>
      <translation>正在用版本 {0} 重新检测…</translation>
    </message>
    <message>
      <source>Loading…</source>
      <translation>正在加载…</translation>
    </message>
    <message>
      <source>Not reproduced: version {0} now gives {1}. The record stands.</source>
      <translation>未复现：版本 {0} 现在判为{1}。原记录保持不变。</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>回放</translation>
    </message>
    <message>
      <source>Reproduced: version {0} gives {1} again, with other scores.</source>
      <translation>已复现：版本 {0} 仍判为{1}，但分数不同。</translation>
    </message>
    <message>
      <source>Reproduced: version {0} gives {1} again, with the same scores.</source>
      <translation>已复现：版本 {0} 仍判为{1}，分数相同。</translation>
    </message>
    <message>
      <source>Send to review</source>
      <translation>送交复判</translation>
    </message>
    <message>
      <source>Tests ({0})</source>
      <translation>检测记录（{0}）</translation>
    </message>
    <message>
      <source>The images alone give {1} with version {0}, as they did then. The record is a REVIEW because the part had failed before.</source>
      <translation>仅凭图像，版本 {0} 判为{1}，与当时一致。记录为待复判，是因为此工件曾判为不合格。</translation>
    </message>
    <message>
      <source>The recorded ERROR came from the cycle and not from the images, so a replay cannot reproduce it. The images alone give {1} with version {0}.</source>
      <translation>记录中的异常源于检测流程而非图像，因此回放无法复现。仅凭图像，版本 {0} 判为{1}。</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>判定</translation>
    </message>
    <message>
      <source>{0} is in the engineer's review queue.</source>
      <translation>{0} 已进入工程师的复判队列。</translation>
    </message>
  </context>
  <context>
    <name>RedrawingStep</name>
    <message>
      <source>A change of masks learns the whole workspace again.</source>
      <translation>更改屏蔽区后，整个工作区都要重新学习。</translation>
    </message>
    <message>
      <source>Applying the drawing</source>
      <translation>正在应用绘制内容</translation>
    </message>
    <message>
      <source>Loading…</source>
      <translation>正在加载…</translation>
    </message>
    <message>
      <source>Save to the candidate</source>
      <translation>保存到候选版本</translation>
    </message>
  </context>
  <context>
    <name>ReplayPage</name>
    <message>
      <source>Choose a folder of images and press Replay.
The line may go on: nothing is stored in the history or signalled.</source>
      <translation>请选择图像文件夹，然后点击“回放”。
产线可继续运行：回放不写入历史记录，也不输出信号。</translation>
    </message>
    <message>
      <source>Choose a unit to see it here.</source>
      <translation>选择一个工件即可在此查看。</translation>
    </message>
    <message>
      <source>Inspects the whole folder again, to draw the overlays.</source>
      <translation>将重新检测整个文件夹，以生成标注图。</translation>
    </message>
    <message>
      <source>Opening {0}…</source>
      <translation>正在打开 {0}…</translation>
    </message>
    <message>
      <source>Reading the folder</source>
      <translation>正在读取文件夹</translation>
    </message>
    <message>
      <source>Replay</source>
      <translation>回放</translation>
    </message>
    <message>
      <source>Save report…</source>
      <translation>保存报告…</translation>
    </message>
    <message>
      <source>Saving the report</source>
      <translation>正在保存报告</translation>
    </message>
    <message>
      <source>The report is saved in {0}.</source>
      <translation>报告已保存到 {0}。</translation>
    </message>
    <message>
      <source>There is no product yet. An engineer adds one under Products.</source>
      <translation>尚无产品。工程师可在产品页添加。</translation>
    </message>
  </context>
  <context>
    <name>ReviewPage</name>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Add to the candidate</source>
      <translation>加入候选版本</translation>
    </message>
    <message>
      <source>Add to the candidate ({0})…</source>
      <translation>加入候选版本（{0}）…</translation>
    </message>
    <message>
      <source>Added. Release the candidate on the Model page.</source>
      <translation>已加入。请在模型页发布候选版本。</translation>
    </message>
    <message>
      <source>Bad</source>
      <translation>不良品</translation>
    </message>
    <message>
      <source>Bad, kept</source>
      <translation>不良品，已保存</translation>
    </message>
    <message>
      <source>Defects</source>
      <translation>缺陷</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>良品</translation>
    </message>
    <message>
      <source>Good units to learn: {0}. Bad units to keep as known-bad examples: {1}. The line is not affected until you release the candidate.</source>
      <translation>要学习的良品：{0} 个。要保存为不良样件的不良品：{1} 个。发布候选版本之前不影响产线。</translation>
    </message>
    <message>
      <source>Good, taught</source>
      <translation>良品，已示教</translation>
    </message>
    <message>
      <source>It passed its retest. Shown is its FAIL of {0}, which was ruled bad: {1}</source>
      <translation>复测已通过。此处显示其 {0} 的不合格记录，该记录已复判为不良：{1}</translation>
    </message>
    <message>
      <source>It passed its retest. Shown is its FAIL of {0}: {1}</source>
      <translation>复测已通过。此处显示其 {0} 的不合格记录：{1}</translation>
    </message>
    <message>
      <source>Kinds of defect…</source>
      <translation>缺陷类型…</translation>
    </message>
    <message>
      <source>Loading…</source>
      <translation>正在加载…</translation>
    </message>
    <message>
      <source>No unit has been ruled good or bad yet.</source>
      <translation>尚未复判任何工件。</translation>
    </message>
    <message>
      <source>Nothing waits. Units come here when an operator says that a reject is good.</source>
      <translation>没有待复判的工件。操作员认为拒收品是良品时，该工件会出现在这里。</translation>
    </message>
    <message>
      <source>Review</source>
      <translation>复判</translation>
    </message>
    <message>
      <source>Ruled on ({0})</source>
      <translation>已复判（{0}）</translation>
    </message>
    <message>
      <source>Ruling</source>
      <translation>复判结果</translation>
    </message>
    <message>
      <source>Serial</source>
      <translation>序列号</translation>
    </message>
    <message>
      <source>Teaching the reviewed units</source>
      <translation>正在示教已复判的工件</translation>
    </message>
    <message>
      <source>The candidate lacks these shots, which look wrong: {0}</source>
      <translation>以下图像疑似有问题，未加入候选版本：{0}</translation>
    </message>
    <message>
      <source>Verdict</source>
      <translation>判定</translation>
    </message>
    <message>
      <source>Waiting ({0})</source>
      <translation>待复判（{0}）</translation>
    </message>
    <message>
      <source>version {0}</source>
      <translation>版本 {0}</translation>
    </message>
  </context>
  <context>
    <name>SaveBar</name>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Undo edits</source>
      <translation>撤销修改</translation>
    </message>
  </context>
  <context>
    <name>ScaleFields</name>
    <message>
      <source> mm</source>
      <translation> mm</translation>
    </message>
    <message>
      <source>Active area's width</source>
      <translation>显示区宽度</translation>
    </message>
    <message>
      <source>Drag the ruler along a known length.</source>
      <translation>请沿已知长度拖动标尺。</translation>
    </message>
    <message>
      <source>Not set</source>
      <translation>未设置</translation>
    </message>
    <message>
      <source>One pixel</source>
      <translation>单个像素</translation>
    </message>
    <message>
      <source>The ruler's length</source>
      <translation>标尺长度</translation>
    </message>
    <message>
      <source>Without a scale, sizes are in pixels.</source>
      <translation>未设置比例尺时，尺寸以像素表示。</translation>
    </message>
    <message>
      <source>{0:g} mm a pixel</source>
      <translation>每像素 {0:g} mm</translation>
    </message>
  </context>
  <context>
    <name>ScoresView</name>
    <message>
      <source>Applying another aim calibrates the limits again.</source>
      <translation>应用新的目标会重新校准限值。</translation>
    </message>
    <message>
      <source>False-reject aim</source>
      <translation>目标过杀率</translation>
    </message>
    <message>
      <source>Good rejected</source>
      <translation>良品过杀</translation>
    </message>
    <message>
      <source>Histograms</source>
      <translation>直方图</translation>
    </message>
    <message>
      <source>Known-bad passed</source>
      <translation>不良样件漏检</translation>
    </message>
    <message>
      <source>Level</source>
      <translation>灰阶</translation>
    </message>
    <message>
      <source>Reset all to 1</source>
      <translation>全部重置为 1</translation>
    </message>
    <message>
      <source>Synthetic missed</source>
      <translation>合成缺陷漏检</translation>
    </message>
    <message>
      <source>The figures are for the earlier aim until the new one is applied.</source>
      <translation>新目标应用之前，数据仍对应原目标。</translation>
    </message>
    <message>
      <source>These count shots. A known-bad unit escapes only if every level passes it. “Always” is a shot that no threshold lets pass, such as a wrong level.</source>
      <translation>此处按图像计数。不良样件只有在所有灰阶都通过时才算漏检。“必拒”指任何阈值下都不会通过的图像，如灰阶错误。</translation>
    </message>
    <message>
      <source>This version keeps no scores. Rebuild it under Model to see them.</source>
      <translation>此版本未保存分数。请在模型页重建后查看。</translation>
    </message>
    <message>
      <source>Threshold</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>“Always” is a shot that no threshold lets pass, such as a wrong product.</source>
      <translation>“必拒”指任何阈值下都不会通过的图像，如产品错误。</translation>
    </message>
  </context>
  <context>
    <name>Session</name>
    <message>
      <source>Only an engineer may change that.</source>
      <translation>只有工程师可以更改此项。</translation>
    </message>
    <message>
      <source>Wait for the running job, or cancel it.</source>
      <translation>请等待当前任务完成，或将其取消。</translation>
    </message>
  </context>
  <context>
    <name>SettingsPage</name>
    <message>
      <source>Audit log</source>
      <translation>审计日志</translation>
    </message>
    <message>
      <source>Devices</source>
      <translation>设备</translation>
    </message>
    <message>
      <source>Doctor</source>
      <translation>自检</translation>
    </message>
    <message>
      <source>Plant</source>
      <translation>工厂</translation>
    </message>
    <message>
      <source>Preferences</source>
      <translation>首选项</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
  </context>
  <context>
    <name>SetupNote</name>
    <message>
      <source>A product is taught, and waits for an engineer to release it.</source>
      <translation>已示教一个产品，正等待工程师发布。</translation>
    </message>
    <message>
      <source>An engineer chooses a camera, a folder or the simulator.</source>
      <translation>请工程师选择相机、文件夹或模拟器。</translation>
    </message>
    <message>
      <source>An engineer teaches the first one from about 30 good units.</source>
      <translation>请工程师用约 30 个良品示教第一个产品。</translation>
    </message>
    <message>
      <source>No camera is chosen</source>
      <translation>未选择相机</translation>
    </message>
    <message>
      <source>No product is released</source>
      <translation>没有已发布的产品</translation>
    </message>
    <message>
      <source>No product yet</source>
      <translation>尚无产品</translation>
    </message>
    <message>
      <source>Open Model</source>
      <translation>打开模型页</translation>
    </message>
    <message>
      <source>Open Products</source>
      <translation>打开产品页</translation>
    </message>
    <message>
      <source>Open Settings</source>
      <translation>打开设置</translation>
    </message>
    <message>
      <source>Opening the camera…</source>
      <translation>正在打开相机…</translation>
    </message>
    <message>
      <source>Teaching…</source>
      <translation>正在示教…</translation>
    </message>
    <message>
      <source>The camera cannot be used</source>
      <translation>相机无法使用</translation>
    </message>
    <message>
      <source>The line starts when that is done.</source>
      <translation>完成后产线即会启动。</translation>
    </message>
  </context>
  <context>
    <name>SignInDialog</name>
    <message>
      <source>Password</source>
      <translation>密码</translation>
    </message>
    <message>
      <source>Sign in</source>
      <translation>登录</translation>
    </message>
    <message>
      <source>Sign in as the engineer</source>
      <translation>以工程师身份登录</translation>
    </message>
  </context>
  <context>
    <name>SourceBar</name>
    <message>
      <source>Choose a folder first.</source>
      <translation>请先选择文件夹。</translation>
    </message>
    <message>
      <source>Choose two different versions to compare.</source>
      <translation>请选择两个不同的版本进行对比。</translation>
    </message>
    <message>
      <source>Compare with</source>
      <translation>对比版本</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>No other version</source>
      <translation>不对比</translation>
    </message>
    <message>
      <source>Path pattern</source>
      <translation>路径格式</translation>
    </message>
    <message>
      <source>Version {0}, active</source>
      <translation>版本 {0}（当前）</translation>
    </message>
    <message>
      <source>Version {0}, candidate</source>
      <translation>版本 {0}（候选）</translation>
    </message>
    <message>
      <source>Version {0}, {1}</source>
      <translation>版本 {0}，{1}</translation>
    </message>
  </context>
  <context>
    <name>SourceStep</name>
    <message>
      <source>A folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Any other part</source>
      <translation>其他零件</translation>
    </message>
    <message>
      <source>E-paper panel</source>
      <translation>电子纸面板</translation>
    </message>
    <message>
      <source>Images that were saved beforehand.</source>
      <translation>事先保存的图像。</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name the product. The line is not affected until you release it.</source>
      <translation>请为产品命名。发布之前不影响产线。</translation>
    </message>
    <message>
      <source>One image for each unit, with no levels, masks or zones.</source>
      <translation>每个工件一张图像，没有灰阶、屏蔽区和分区。</translation>
    </message>
    <message>
      <source>Product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>Shown at 1 to 16 gray levels, aligned, and measured in millimetres.</source>
      <translation>显示 1 至 16 个灰阶，自动对位，以毫米测量。</translation>
    </message>
    <message>
      <source>Source</source>
      <translation>来源</translation>
    </message>
    <message>
      <source>Such as EPD 7.5</source>
      <translation>例如 EPD 7.5</translation>
    </message>
    <message>
      <source>The camera</source>
      <translation>相机</translation>
    </message>
    <message>
      <source>The line is not affected until you release the change.</source>
      <translation>发布此更改之前不影响产线。</translation>
    </message>
    <message>
      <source>The units come from</source>
      <translation>工件来源</translation>
    </message>
    <message>
      <source>Units are taken now, through the line's cycle.</source>
      <translation>现在按产线检测流程采集工件。</translation>
    </message>
  </context>
  <context>
    <name>StandingsTable</name>
    <message>
      <source>Active → candidate</source>
      <translation>当前 → 候选</translation>
    </message>
    <message>
      <source>Anomaly limit</source>
      <translation>异常度限值</translation>
    </message>
    <message>
      <source>Foreign limit</source>
      <translation>异类限值</translation>
    </message>
    <message>
      <source>Good units</source>
      <translation>良品数</translation>
    </message>
    <message>
      <source>Share of coreset</source>
      <translation>核心集占比</translation>
    </message>
    <message>
      <source>Spot contrast</source>
      <translation>点缺陷对比度</translation>
    </message>
    <message>
      <source>Synthetic caught</source>
      <translation>合成缺陷检出</translation>
    </message>
    <message>
      <source>Threshold</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>{0} (new)</source>
      <translation>{0}（新增）</translation>
    </message>
    <message>
      <source>{0} (removed)</source>
      <translation>{0}（已移除）</translation>
    </message>
  </context>
  <context>
    <name>StatisticsPage</name>
    <message>
      <source>Defects by kind, with their cumulative share</source>
      <translation>各类缺陷数量及累计占比</translation>
    </message>
    <message>
      <source>First tests</source>
      <translation>初检数</translation>
    </message>
    <message>
      <source>First-pass yield</source>
      <translation>直通率</translation>
    </message>
    <message>
      <source>First-pass yield by day</source>
      <translation>每日直通率</translation>
    </message>
    <message>
      <source>First-pass yield by the hour</source>
      <translation>每小时直通率</translation>
    </message>
    <message>
      <source>First-pass yield in steps of {0} days</source>
      <translation>每 {0} 天的直通率</translation>
    </message>
    <message>
      <source>Lot</source>
      <translation>批次</translation>
    </message>
    <message>
      <source>No defect was found at these first tests.</source>
      <translation>这些初检中未发现缺陷。</translation>
    </message>
    <message>
      <source>No unit has been inspected yet. Yield and defects will be shown here.</source>
      <translation>尚未检测任何工件。良率和缺陷统计将显示在这里。</translation>
    </message>
    <message>
      <source>Nothing was produced of this product in this lot and period.</source>
      <translation>此产品在该批次和时间段内没有生产记录。</translation>
    </message>
    <message>
      <source>Positions of the defects, in pixels</source>
      <translation>缺陷位置（像素）</translation>
    </message>
    <message>
      <source>Positions of the latest {0:,} defects, in pixels</source>
      <translation>最近 {0:,} 处缺陷的位置（像素）</translation>
    </message>
    <message>
      <source>Retests</source>
      <translation>重测数</translation>
    </message>
    <message>
      <source>Statistics</source>
      <translation>统计</translation>
    </message>
  </context>
  <context>
    <name>StatusRow</name>
    <message>
      <source>Camera: idle</source>
      <translation>相机：空闲</translation>
    </message>
    <message>
      <source>Camera: in use on another page</source>
      <translation>相机：被其他页面占用</translation>
    </message>
    <message>
      <source>Camera: no frames</source>
      <translation>相机：无图像</translation>
    </message>
    <message>
      <source>Camera: none</source>
      <translation>相机：无</translation>
    </message>
    <message>
      <source>Camera: opening</source>
      <translation>相机：正在打开</translation>
    </message>
    <message>
      <source>Camera: running</source>
      <translation>相机：运行中</translation>
    </message>
    <message>
      <source>Camera: simulated</source>
      <translation>相机：模拟</translation>
    </message>
    <message>
      <source>Camera: stopped by a fault</source>
      <translation>相机：因故障停止</translation>
    </message>
    <message>
      <source>Camera: stored images</source>
      <translation>相机：已存图像</translation>
    </message>
    <message>
      <source>Check now</source>
      <translation>立即点检</translation>
    </message>
    <message>
      <source>Model: none</source>
      <translation>模型：无</translation>
    </message>
    <message>
      <source>Model: version {0}</source>
      <translation>模型：版本 {0}</translation>
    </message>
    <message>
      <source>Model: version {0}, provisional</source>
      <translation>模型：版本 {0}（试用）</translation>
    </message>
    <message>
      <source>PLC: connected</source>
      <translation>PLC：已连接</translation>
    </message>
    <message>
      <source>PLC: not connected</source>
      <translation>PLC：未连接</translation>
    </message>
    <message>
      <source>PLC: not used</source>
      <translation>PLC：未使用</translation>
    </message>
    <message>
      <source>PLC: off while stopped</source>
      <translation>PLC：停机时关闭</translation>
    </message>
    <message>
      <source>Shift check: due</source>
      <translation>开班点检：待执行</translation>
    </message>
    <message>
      <source>Shift check: failed</source>
      <translation>开班点检：失败</translation>
    </message>
    <message>
      <source>Shift check: optional</source>
      <translation>开班点检：可选</translation>
    </message>
    <message>
      <source>Shift check: passed</source>
      <translation>开班点检：已通过</translation>
    </message>
    <message>
      <source>Shift check: skipped</source>
      <translation>开班点检：已跳过</translation>
    </message>
  </context>
  <context>
    <name>Summary</name>
    <message>
      <source>Verdicts that differ: {0}</source>
      <translation>判定不一致：{0}</translation>
    </message>
    <message>
      <source>Version {0}</source>
      <translation>版本 {0}</translation>
    </message>
  </context>
  <context>
    <name>SuspectsStep</name>
    <message>
      <source>It is good: teach it…</source>
      <translation>是良品，示教…</translation>
    </message>
    <message>
      <source>Learned</source>
      <translation>已学习</translation>
    </message>
    <message>
      <source>No unit looks suspicious.</source>
      <translation>没有可疑工件。</translation>
    </message>
    <message>
      <source>One defective unit that is taught as good lets that defect pass.</source>
      <translation>只要把一个不良品当作良品示教，该缺陷就会漏检。</translation>
    </message>
    <message>
      <source>Remove the unit</source>
      <translation>移除工件</translation>
    </message>
    <message>
      <source>Removing the unit</source>
      <translation>正在移除工件</translation>
    </message>
    <message>
      <source>Set aside</source>
      <translation>已搁置</translation>
    </message>
    <message>
      <source>Suspects</source>
      <translation>可疑工件</translation>
    </message>
    <message>
      <source>Teach it</source>
      <translation>示教</translation>
    </message>
    <message>
      <source>Teach this unit as good?</source>
      <translation>将此工件作为良品示教？</translation>
    </message>
    <message>
      <source>Teaching the unit</source>
      <translation>正在示教工件</translation>
    </message>
    <message>
      <source>Whatever it shows will pass from then on. This is recorded in the audit log.</source>
      <translation>此后，该工件上出现的任何特征都会被判为合格。此操作会记入审计日志。</translation>
    </message>
    <message>
      <source>{0} was learned, but stands out from the others. Check that it is good.</source>
      <translation>{0} 已学习，但与其他图像差异明显。请确认它是良品。</translation>
    </message>
    <message>
      <source>{0} {1}, so its unit was not learned.</source>
      <translation>{0} {1}，因此未学习该工件。</translation>
    </message>
  </context>
  <context>
    <name>TableEditor</name>
    <message>
      <source>A defect that no class holds fails, and so do mura, ghosts, blocks and wrong levels. Zone A is the active area and B the border.</source>
      <translation>不属于任何等级的缺陷判为不合格，色斑、残影、块状缺陷和灰阶错误也是如此。A 区为显示区，B 区为边框。</translation>
    </message>
    <message>
      <source>Add…</source>
      <translation>添加…</translation>
    </message>
    <message>
      <source>Any</source>
      <translation>不限</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>数量</translation>
    </message>
    <message>
      <source>Diameter or length</source>
      <translation>直径或长度</translation>
    </message>
    <message>
      <source>Edit…</source>
      <translation>编辑…</translation>
    </message>
    <message>
      <source>Grading tables (*.toml)</source>
      <translation>判定标准表 (*.toml)</translation>
    </message>
    <message>
      <source>Import a table</source>
      <translation>导入判定标准表</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>导入…</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Remove the table</source>
      <translation>移除标准表</translation>
    </message>
    <message>
      <source>Rules</source>
      <translation>规则</translation>
    </message>
    <message>
      <source>Shape</source>
      <translation>形状</translation>
    </message>
    <message>
      <source>Tick at least one level that counts.</source>
      <translation>请至少勾选一个参与判定的灰阶。</translation>
    </message>
    <message>
      <source>Use the sample</source>
      <translation>使用示例</translation>
    </message>
    <message>
      <source>Width</source>
      <translation>宽度</translation>
    </message>
    <message>
      <source>Without a table, every defect fails.
Add a class, or start from the sample.</source>
      <translation>没有判定标准表时，任何缺陷都判为不合格。
请添加等级，或从示例开始。</translation>
    </message>
    <message>
      <source>Zone</source>
      <translation>分区</translation>
    </message>
  </context>
  <context>
    <name>TableRules</name>
    <message>
      <source>A spot's diameter</source>
      <translation>点缺陷直径</translation>
    </message>
    <message>
      <source>Every level counts</source>
      <translation>所有灰阶均参与判定</translation>
    </message>
    <message>
      <source>Least spacing</source>
      <translation>最小间距</translation>
    </message>
    <message>
      <source>Major axis</source>
      <translation>长轴</translation>
    </message>
    <message>
      <source>Mean of axes</source>
      <translation>长短轴平均</translation>
    </message>
    <message>
      <source>Millimetres a pixel</source>
      <translation>每像素毫米数</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>Not set</source>
      <translation>未设置</translation>
    </message>
    <message>
      <source>Spots, lines and bubbles that show only at other levels are disregarded.</source>
      <translation>仅在其他灰阶出现的点缺陷、线缺陷和气泡不予计入。</translation>
    </message>
    <message>
      <source>The darkest</source>
      <translation>最暗灰阶</translation>
    </message>
    <message>
      <source>The lightest</source>
      <translation>最亮灰阶</translation>
    </message>
  </context>
  <context>
    <name>TallyCard</name>
    <message>
      <source>Cycle time</source>
      <translation>节拍</translation>
    </message>
    <message>
      <source>Each part's first test in production. Checks are not counted.</source>
      <translation>按每个工件在生产中的初检统计，不含点检。</translation>
    </message>
    <message>
      <source>First-pass yield</source>
      <translation>直通率</translation>
    </message>
    <message>
      <source>This lot</source>
      <translation>本批次</translation>
    </message>
    <message>
      <source>Today</source>
      <translation>今天</translation>
    </message>
    <message>
      <source>{0} s</source>
      <translation>{0} 秒</translation>
    </message>
    <message>
      <source>↻ Retests</source>
      <translation>↻ 重测</translation>
    </message>
  </context>
  <context>
    <name>TaughtImages</name>
    <message>
      <source>All levels</source>
      <translation>全部灰阶</translation>
    </message>
    <message>
      <source>Choose an image to look at it.</source>
      <translation>选择一张图像即可查看。</translation>
    </message>
    <message>
      <source>Good units</source>
      <translation>良品</translation>
    </message>
    <message>
      <source>Good, but over a limit</source>
      <translation>超出限值的良品</translation>
    </message>
    <message>
      <source>Images shown: {0}    Chosen: {1}</source>
      <translation>显示图像：{0}    已选：{1}</translation>
    </message>
    <message>
      <source>Images to remove: {0}. Later changes are no longer checked against them.</source>
      <translation>要移除的图像：{0} 张。此后的更改不再用它们验证。</translation>
    </message>
    <message>
      <source>Images to remove: {0}. The candidate is learned again without them.</source>
      <translation>要移除的图像：{0} 张。候选版本将在不含它们的情况下重新学习。</translation>
    </message>
    <message>
      <source>Known-bad units</source>
      <translation>不良样件</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Remove from the product?</source>
      <translation>从产品中移除？</translation>
    </message>
    <message>
      <source>Remove image…</source>
      <translation>移除图像…</translation>
    </message>
    <message>
      <source>Remove unit…</source>
      <translation>移除工件…</translation>
    </message>
    <message>
      <source>Removing taught images</source>
      <translation>正在移除示教图像</translation>
    </message>
    <message>
      <source>Serial or file name</source>
      <translation>序列号或文件名</translation>
    </message>
  </context>
  <context>
    <name>ThresholdsPage</name>
    <message>
      <source>Applied to the candidate. The line uses it once it is released.</source>
      <translation>已应用到候选版本，发布后产线才会使用。</translation>
    </message>
    <message>
      <source>Apply to the candidate</source>
      <translation>应用到候选版本</translation>
    </message>
    <message>
      <source>Applying the thresholds</source>
      <translation>正在应用阈值</translation>
    </message>
    <message>
      <source>Grading table</source>
      <translation>判定标准表</translation>
    </message>
    <message>
      <source>Scores</source>
      <translation>分数</translation>
    </message>
    <message>
      <source>See the candidate</source>
      <translation>查看候选版本</translation>
    </message>
    <message>
      <source>Shown: the unreleased candidate.</source>
      <translation>当前显示：未发布的候选版本。</translation>
    </message>
    <message>
      <source>Shown: what the line uses.</source>
      <translation>当前显示：产线正在使用的版本。</translation>
    </message>
    <message>
      <source>There is no product yet. Teach one under Products.</source>
      <translation>尚无产品。请在产品页示教。</translation>
    </message>
    <message>
      <source>These edits are not applied yet.</source>
      <translation>这些修改尚未应用。</translation>
    </message>
    <message>
      <source>Thresholds</source>
      <translation>阈值</translation>
    </message>
    <message>
      <source>Undo edits</source>
      <translation>撤销修改</translation>
    </message>
  </context>
  <context>
    <name>TrialStep</name>
    <message>
      <source>From a folder…</source>
      <translation>来自文件夹…</translation>
    </message>
    <message>
      <source>From the camera</source>
      <translation>来自相机</translation>
    </message>
    <message>
      <source>Go to release</source>
      <translation>前往发布</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Trial</source>
      <translation>试检</translation>
    </message>
    <message>
      <source>Try a good unit and a bad one. Nothing is stored, and a PLC reads REVIEW for each.</source>
      <translation>请各试一个良品和不良品。结果不会保存，PLC 读到的均为待复判。</translation>
    </message>
    <message>
      <source>Try units from a folder</source>
      <translation>试检文件夹中的工件</translation>
    </message>
    <message>
      <source>Within every limit.</source>
      <translation>各项均在限值内。</translation>
    </message>
  </context>
  <context>
    <name>UnitPane</name>
    <message>
      <source>Defects</source>
      <translation>缺陷</translation>
    </message>
    <message>
      <source>Defects of the earlier unit</source>
      <translation>先前工件的缺陷</translation>
    </message>
    <message>
      <source>Earlier unit: {0}  {1}</source>
      <translation>先前工件：{0}  {1}</translation>
    </message>
    <message>
      <source>Follow the line</source>
      <translation>跟随产线</translation>
    </message>
    <message>
      <source>Retest</source>
      <translation>重测</translation>
    </message>
    <message>
      <source>Sent for review</source>
      <translation>已送交复判</translation>
    </message>
    <message>
      <source>This part is good</source>
      <translation>此件是良品</translation>
    </message>
    <message>
      <source>Within every limit.</source>
      <translation>各项均在限值内。</translation>
    </message>
    <message>
      <source>{0} awaits the engineer's review. Its verdict stays {1}.</source>
      <translation>{0} 正等待工程师复判，其判定仍为{1}。</translation>
    </message>
  </context>
  <context>
    <name>UnitViewer</name>
    <message>
      <source>Fit</source>
      <translation>适应</translation>
    </message>
    <message>
      <source>Heatmap</source>
      <translation>热力图</translation>
    </message>
    <message>
      <source>Raw image</source>
      <translation>原图</translation>
    </message>
  </context>
  <context>
    <name>UnitsStep</name>
    <message>
      <source>Bad units</source>
      <translation>不良品</translation>
    </message>
    <message>
      <source>Defective units are never learned. Every later change is checked against them.</source>
      <translation>不良品不会被学习。此后的每次更改都会用它们验证。</translation>
    </message>
    <message>
      <source>Every level needs {0} units or more.</source>
      <translation>每个灰阶至少需要 {0} 个工件。</translation>
    </message>
    <message>
      <source>Good units</source>
      <translation>良品</translation>
    </message>
    <message>
      <source>Under {0} units, the product is provisional: REVIEW stands in for PASS.</source>
      <translation>少于 {0} 个工件时，产品处于试用状态：合格品将判为待复判。</translation>
    </message>
    <message>
      <source>Use different good units, placed as the line will place them. Whatever they show is learned as normal.</source>
      <translation>请使用不同的良品，并按产线上的方式摆放。其上出现的一切都会被学习为正常。</translation>
    </message>
  </context>
  <context>
    <name>VerdictPanel</name>
    <message>
      <source>As expected</source>
      <translation>符合预期</translation>
    </message>
    <message>
      <source>Earlier: {0}</source>
      <translation>此前：{0}</translation>
    </message>
    <message>
      <source>Golden unit: {0}</source>
      <translation>金样：{0}</translation>
    </message>
    <message>
      <source>Inspecting…</source>
      <translation>正在检测…</translation>
    </message>
    <message>
      <source>Known-bad unit: {0}</source>
      <translation>不良样件：{0}</translation>
    </message>
    <message>
      <source>No verdict</source>
      <translation>无判定</translation>
    </message>
    <message>
      <source>Retest. The earlier record is kept.</source>
      <translation>重测。先前的记录仍会保留。</translation>
    </message>
    <message>
      <source>The line has stopped</source>
      <translation>产线已停止</translation>
    </message>
    <message>
      <source>This is not the unit in the nest.</source>
      <translation>这不是治具中的当前工件。</translation>
    </message>
    <message>
      <source>This proves nothing: try again.</source>
      <translation>此结果无效：请重试。</translation>
    </message>
    <message>
      <source>Within every limit.</source>
      <translation>各项均在限值内。</translation>
    </message>
    <message>
      <source>✕ Check failed</source>
      <translation>✕ 点检失败</translation>
    </message>
  </context>
  <context>
    <name>VersionView</name>
    <message>
      <source>Version {0} · {1}</source>
      <translation>版本 {0} · {1}</translation>
    </message>
  </context>
  <context>
    <name>VersionsView</name>
    <message>
      <source>Changes</source>
      <translation>更改内容</translation>
    </message>
    <message>
      <source>Make active…</source>
      <translation>启用…</translation>
    </message>
    <message>
      <source>No version is released yet.</source>
      <translation>尚未发布任何版本。</translation>
    </message>
    <message>
      <source>Released</source>
      <translation>发布时间</translation>
    </message>
    <message>
      <source>Version</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>{0} (active)</source>
      <translation>{0}（当前）</translation>
    </message>
  </context>
  <context>
    <name>Wizard</name>
    <message>
      <source>Add good units to {0}</source>
      <translation>为 {0} 添加良品</translation>
    </message>
    <message>
      <source>Give up the new product?</source>
      <translation>放弃新产品？</translation>
    </message>
    <message>
      <source>Give up these units?</source>
      <translation>放弃这些工件？</translation>
    </message>
    <message>
      <source>Keep known-bad units of {0}</source>
      <translation>为 {0} 添加不良样件</translation>
    </message>
    <message>
      <source>New product</source>
      <translation>新建产品</translation>
    </message>
    <message>
      <source>Take it out</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Take them out</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Taking it out of the candidate</source>
      <translation>正在从候选版本中移除</translation>
    </message>
    <message>
      <source>The units are already in the candidate. Cancelling takes them out again, and leaves the candidate's other changes.</source>
      <translation>这些工件已在候选版本中。取消会将其移除，候选版本的其他更改保持不变。</translation>
    </message>
    <message>
      <source>{0} is already in the candidate. Cancelling takes it out again, and leaves the candidate's other changes.</source>
      <translation>{0} 已在候选版本中。取消会将其移除，候选版本中的其他更改仍会保留。</translation>
    </message>
  </context>
  <context>
    <name>said</name>
    <message>
      <source>'{0}' is, or was, the name of another level.</source>
      <translation>“{0}”是（或曾是）另一灰阶的名称。</translation>
    </message>
    <message>
      <source>A box is x,y,width,height in pixels, not {0}.</source>
      <translation>方框应为以像素计的“横坐标,纵坐标,宽,高”，而不是 {0}。</translation>
    </message>
    <message>
      <source>A frame is blank.</source>
      <translation>有一张图像是空白的。</translation>
    </message>
    <message>
      <source>A hot folder's frames are taken by another program, so no driver fits.</source>
      <translation>监视文件夹中的图像由其他程序采集，因此不能使用画面驱动器。</translation>
    </message>
    <message>
      <source>A kind cannot be called '{0}'.</source>
      <translation>缺陷类型不能命名为“{0}”。</translation>
    </message>
    <message>
      <source>A known-bad unit was not caught, so only an engineer may skip.</source>
      <translation>不良样件未被检出，只有工程师可以跳过。</translation>
    </message>
    <message>
      <source>A merge needs two different levels or more, not {0}.</source>
      <translation>合并至少需要两个不同的灰阶，而不是 {0}。</translation>
    </message>
    <message>
      <source>A new panel needs its levels, in the order that they are shown.</source>
      <translation>新面板需要按显示顺序指定灰阶。</translation>
    </message>
    <message>
      <source>A panel has at most {0} levels.</source>
      <translation>一种面板最多有 {0:n} 个灰阶。</translation>
    </message>
    <message>
      <source>A panel needs a rectangular active area and one flat gray at each level: teach anything else as a part.</source>
      <translation>面板须有矩形显示区，且每个灰阶为均匀灰度：其他情况请按零件示教。</translation>
    </message>
    <message>
      <source>A password needs {0} characters or more.</source>
      <translation>密码至少需要 {0:n} 个字符。</translation>
    </message>
    <message>
      <source>A product is a panel or a part, not a {0}.</source>
      <translation>产品只能是面板或零件，不能是 {0}。</translation>
    </message>
    <message>
      <source>A slower path is used. A newer driver or PyTorch may mend this one.</source>
      <translation>已改用较慢的路径。更新驱动程序或 PyTorch 可能解决此问题。</translation>
    </message>
    <message>
      <source>A table is in millimetres, so it needs the mm per pixel.</source>
      <translation>判定标准表以毫米为单位，需要先设置每像素毫米数。</translation>
    </message>
    <message>
      <source>A task needs inputs of shape {0}.</source>
      <translation>任务的输入形状必须为 {0}。</translation>
    </message>
    <message>
      <source>A text holds a control character: one with a backslash needs 'single quotes'.</source>
      <translation>文本中含有控制字符：带反斜杠的文本须用英文单引号（'…'）括起。</translation>
    </message>
    <message>
      <source>A unit raised an unexpected error</source>
      <translation>某工件引发了意外错误</translation>
    </message>
    <message>
      <source>A {0} needs a name of printable characters.</source>
      <translation>{0:w}名称必须由可打印字符组成。</translation>
    </message>
    <message>
      <source>Accepted marks: {0}.</source>
      <translation>已接受的标记：{0}。</translation>
    </message>
    <message>
      <source>Accepted: {0}.</source>
      <translation>已接受：{0:t}。</translation>
    </message>
    <message>
      <source>Active area: {0} (x, y, width, height); its outer {1} px are left to CADIC.</source>
      <translation>显示区：{0}（x、y、宽、高）；其外缘 {1:n} px 由 CADIC 检测。</translation>
    </message>
    <message>
      <source>An order names each of at most {0} levels once.</source>
      <translation>显示顺序最多包含 {0:n} 个灰阶，且不能重复。</translation>
    </message>
    <message>
      <source>At most {0} of the blocks can be averaged, not {1}.</source>
      <translation>最多只能对 {0:n} 层取平均，不能是 {1:n} 层。</translation>
    </message>
    <message>
      <source>Backing up the kept images</source>
      <translation>正在备份留存图像</translation>
    </message>
    <message>
      <source>Backing up the workspace</source>
      <translation>正在备份工作区</translation>
    </message>
    <message>
      <source>Camera: {0}.</source>
      <translation>相机：{0:t}。</translation>
    </message>
    <message>
      <source>Cameras</source>
      <translation>相机</translation>
    </message>
    <message>
      <source>Cannot listen for the PLC on {0} port {1}: {2}.</source>
      <translation>无法在 {0} 的端口 {1:n} 监听 PLC：{2:t}。</translation>
    </message>
    <message>
      <source>Check DISPLAY and QT_QPA_PLATFORM, or start from the desktop.</source>
      <translation>请检查 DISPLAY 和 QT_QPA_PLATFORM，或从桌面启动。</translation>
    </message>
    <message>
      <source>Check its power and cable, and for GigE the address and the firewall.</source>
      <translation>请检查相机电源和线缆；GigE 相机还需检查地址和防火墙。</translation>
    </message>
    <message>
      <source>Check the server, the network and this user's password file. Nothing is lost.</source>
      <translation>请检查服务器、网络和当前用户的密码文件。数据不会丢失。</translation>
    </message>
    <message>
      <source>Checking known-bad units</source>
      <translation>正在检查不良样件</translation>
    </message>
    <message>
      <source>Close what else uses it. {0}</source>
      <translation>请关闭占用它的其他程序。{0:t}</translation>
    </message>
    <message>
      <source>Connection refused</source>
      <translation>连接被拒绝</translation>
    </message>
    <message>
      <source>Demo panel</source>
      <translation>演示面板</translation>
    </message>
    <message>
      <source>Describing the defects</source>
      <translation>正在提取缺陷特征</translation>
    </message>
    <message>
      <source>Different cameras have the serial {0}: name only the producer of the right one.</source>
      <translation>多台相机的序列号均为 {0}：请只指定正确相机的 GenTL 驱动。</translation>
    </message>
    <message>
      <source>Disk</source>
      <translation>磁盘</translation>
    </message>
    <message>
      <source>Drawing needs {0} units or more, all of one frame size.</source>
      <translation>绘制至少需要 {0:n} 个工件，且图像尺寸一致。</translation>
    </message>
    <message>
      <source>ERROR</source>
      <translation>异常</translation>
    </message>
    <message>
      <source>ERROR, left out: {0}</source>
      <translation>异常，已排除：{0:t}</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>Exporting images</source>
      <translation>正在导出图像</translation>
    </message>
    <message>
      <source>FAIL</source>
      <translation>不合格</translation>
    </message>
    <message>
      <source>File naming rule: {0}.</source>
      <translation>文件命名规则：{0}。</translation>
    </message>
    <message>
      <source>Finding the defects</source>
      <translation>正在查找缺陷</translation>
    </message>
    <message>
      <source>Forwarding is off: name the database with `inspector setup --plant`.</source>
      <translation>数据上传已关闭：请用 `inspector setup --plant` 指定数据库。</translation>
    </message>
    <message>
      <source>Free some room: a result that cannot be stored is an ERROR.</source>
      <translation>请释放磁盘空间：无法保存的结果将判为异常。</translation>
    </message>
    <message>
      <source>GenICam camera {0}</source>
      <translation>GenICam 相机 {0}</translation>
    </message>
    <message>
      <source>GenICam camera {0} {1}.</source>
      <translation>GenICam 相机 {0} {1:t}。</translation>
    </message>
    <message>
      <source>Give this user the right to write there.</source>
      <translation>请授予当前用户该位置的写入权限。</translation>
    </message>
    <message>
      <source>If good panels have those marks, mask them or run `inspector configure --accept-marks`. If not, teach panels without them.</source>
      <translation>如果良品面板有这些标记，请将其屏蔽，或运行 `inspector configure --accept-marks`；否则请示教没有这些标记的面板。</translation>
    </message>
    <message>
      <source>If those levels are one gray, run `inspector configure --merge` with their names. If not, steady the light or bring the border into view.</source>
      <translation>如果这些灰阶是同一灰度，请用其名称运行 `inspector configure --merge`；否则请稳定光源，或让边框进入视野。</translation>
    </message>
    <message>
      <source>Inspecting taught units</source>
      <translation>正在检测示教工件</translation>
    </message>
    <message>
      <source>Install PyTorch's CUDA build.</source>
      <translation>请安装 CUDA 版 PyTorch。</translation>
    </message>
    <message>
      <source>Install an NVIDIA driver for CUDA {0}, then restart.</source>
      <translation>请安装支持 CUDA {0} 的 NVIDIA 驱动，然后重启。</translation>
    </message>
    <message>
      <source>Install it, or run scripts/setup.</source>
      <translation>请安装该组件，或运行 scripts/setup。</translation>
    </message>
    <message>
      <source>Install its 64-bit release again, with the maker's runtime.</source>
      <translation>请重新安装其 64 位版本及厂商运行库。</translation>
    </message>
    <message>
      <source>Install the camera maker's, or add it to the station's devices.</source>
      <translation>请安装相机厂商的 GenTL 驱动，或将其添加到工位设备中。</translation>
    </message>
    <message>
      <source>It is in no kind's folder.</source>
      <translation>它不在任何缺陷类型的文件夹中。</translation>
    </message>
    <message>
      <source>Kinds of defect, with their examples: {0}.</source>
      <translation>缺陷类型及样本数：{0}。</translation>
    </message>
    <message>
      <source>Learned from its strongest region, though it is within the limits: {0}</source>
      <translation>虽在限值内，仍按其最异常的区域学习：{0}</translation>
    </message>
    <message>
      <source>Learned, but check that it is good: {0}</source>
      <translation>已学习，但请确认它是良品：{0}</translation>
    </message>
    <message>
      <source>Learning diverged, so the network stays as it was.</source>
      <translation>学习未收敛，分类网络保持不变。</translation>
    </message>
    <message>
      <source>Learning into {0} entries</source>
      <translation>正在学习（容量 {0:n} 条）</translation>
    </message>
    <message>
      <source>Learning kinds</source>
      <translation>正在学习缺陷类型</translation>
    </message>
    <message>
      <source>Left out: {0}</source>
      <translation>未采用：{0:t}</translation>
    </message>
    <message>
      <source>Levels {0} and {1} are merged as one gray.</source>
      <translation>灰阶 {0} 和 {1} 已合并为同一灰度。</translation>
    </message>
    <message>
      <source>Levels: {0}.</source>
      <translation>灰阶：{0:t}。</translation>
    </message>
    <message>
      <source>Limits aim at {0}% false rejects. Scored as if unseen, {1} of {2} taught units are rejected, which shows at most {3} at 95% confidence.</source>
      <translation>限值的目标过杀率为 {0:n}%。按未见样本评分，{2:n} 个示教工件中有 {1:n} 个被拒收，即在 95% 置信度下过杀率不超过 {3:n}。</translation>
    </message>
    <message>
      <source>Limits of contrast, at the best level: {0}.</source>
      <translation>最佳灰阶下的对比度限值：{0:w}。</translation>
    </message>
    <message>
      <source>Load a unit, then scan or type its serial.</source>
      <translation>请放入工件，然后扫描或输入序列号。</translation>
    </message>
    <message>
      <source>Log out of the desktop and in again.</source>
      <translation>请注销桌面后重新登录。</translation>
    </message>
    <message>
      <source>Mapping the coreset</source>
      <translation>正在生成核心集分布图</translation>
    </message>
    <message>
      <source>Masks: {0}.</source>
      <translation>屏蔽区：{0}。</translation>
    </message>
    <message>
      <source>Measuring {0} at full resolution</source>
      <translation>正在以全分辨率测量 {0}</translation>
    </message>
    <message>
      <source>No GenTL producer was found: name the camera's .cti file, or set {0}.</source>
      <translation>未找到 GenTL 驱动：请指定相机的 .cti 文件，或设置 {0}。</translation>
    </message>
    <message>
      <source>No camera is named: give --camera, or store one with `setup`.</source>
      <translation>未指定相机：请使用 --camera，或通过 `setup` 保存相机设置。</translation>
    </message>
    <message>
      <source>No edges were found, so the whole frame is inspected, unaligned.</source>
      <translation>未找到边缘，因此检测整幅图像，不做对位。</translation>
    </message>
    <message>
      <source>No file is known to show this unit: it needs a serial, and the pattern {{serial}}.</source>
      <translation>无法确定哪个文件属于此工件：需要序列号，且路径格式须含 {{serial}}。</translation>
    </message>
    <message>
      <source>No frames of the unit reached the {0} in {1} s.</source>
      <translation>{1:n} 秒内该工件的图像未到达{0:t}。</translation>
    </message>
    <message>
      <source>No image in {0} can be used: {1}</source>
      <translation>{0} 中没有可用的图像：{1:t}</translation>
    </message>
    <message>
      <source>No image in {0} fits the pattern '{1}'; one is {2}.</source>
      <translation>{0} 中没有图像符合路径格式“{1}”；例如 {2}。</translation>
    </message>
    <message>
      <source>No mark in view tells which way up the panel is.</source>
      <translation>视野中没有可判断面板方向的标记。</translation>
    </message>
    <message>
      <source>No producer sees a camera with the serial {0}</source>
      <translation>所有 GenTL 驱动均未发现序列号为 {0} 的相机</translation>
    </message>
    <message>
      <source>No producer sees a camera with the serial {0}, and {1} failed: {2}</source>
      <translation>所有 GenTL 驱动均未发现序列号为 {0} 的相机，且 {1} 出错：{2:t}</translation>
    </message>
    <message>
      <source>No space left on device</source>
      <translation>磁盘空间不足</translation>
    </message>
    <message>
      <source>No such file or directory</source>
      <translation>文件或文件夹不存在</translation>
    </message>
    <message>
      <source>No unit was taken, so nothing was taught.</source>
      <translation>未采集到工件，因此没有示教任何内容。</translation>
    </message>
    <message>
      <source>Not calibrated: teach at least {0} good units.</source>
      <translation>未校准：请至少示教 {0:n} 个良品。</translation>
    </message>
    <message>
      <source>Nothing could be taught. Left out: {0}</source>
      <translation>没有可示教的缺陷。已排除：{0:t}</translation>
    </message>
    <message>
      <source>Nothing has been taught in {0} yet.</source>
      <translation>{0} 中尚无示教内容。</translation>
    </message>
    <message>
      <source>Nothing in it stands out from the good units.</source>
      <translation>其中没有明显异于良品之处。</translation>
    </message>
    <message>
      <source>Nothing was changed, because images that were taught earlier look defective beside these: remove them first ({0}).</source>
      <translation>未做任何更改，因为与这些图像相比，此前示教的图像疑似有缺陷：请先将其移除（{0}）。</translation>
    </message>
    <message>
      <source>Nothing was changed, because of what would be left of {0}</source>
      <translation>未做任何更改，否则该类型剩余的样本将不足：{0:t}</translation>
    </message>
    <message>
      <source>Nothing was changed, because {0}</source>
      <translation>未做任何更改，因为 {0:t}</translation>
    </message>
    <message>
      <source>Nothing was changed, because {0} of {1} taught units of {2} could not be inspected ({3}).</source>
      <translation>未做任何更改，因为 {2} 的 {1:n} 个示教工件中有 {0:n} 个无法检测（{3:t}）。</translation>
    </message>
    <message>
      <source>Nothing was changed, because {0} of {1} units look defective or like another product, {2} among them.</source>
      <translation>未做任何更改，因为 {1:n} 个工件中有 {0:n} 个疑似不良或像其他产品，其中包括 {2}。</translation>
    </message>
    <message>
      <source>Nothing was changed, because {0}.</source>
      <translation>未做任何更改，因为 {0:t}。</translation>
    </message>
    <message>
      <source>Nothing was released, because {0}.</source>
      <translation>未发布，因为 {0:t}。</translation>
    </message>
    <message>
      <source>Over the last {0} units the brightness has drifted from what was taught: check the lamp and the exposure.</source>
      <translation>最近 {0:n} 个工件的亮度已偏离示教值：请检查光源和曝光。</translation>
    </message>
    <message>
      <source>PASS</source>
      <translation>合格</translation>
    </message>
    <message>
      <source>Passive mode is for panels, and {0} is a part.</source>
      <translation>被动模式仅适用于面板，而 {0} 是零件。</translation>
    </message>
    <message>
      <source>Passive mode needs a camera with a live picture, not a folder.</source>
      <translation>被动模式需要有实时图像的相机，不能使用文件夹。</translation>
    </message>
    <message>
      <source>Permission denied</source>
      <translation>没有权限</translation>
    </message>
    <message>
      <source>Plant</source>
      <translation>工厂</translation>
    </message>
    <message>
      <source>Provisional, since {0}: REVIEW stands in for PASS.</source>
      <translation>处于试用状态，因为{0:t}：合格品将判为待复判。</translation>
    </message>
    <message>
      <source>PyTorch cannot use the NVIDIA card, so the CPU is used.</source>
      <translation>PyTorch 无法使用 NVIDIA 显卡，因此使用 CPU。</translation>
    </message>
    <message>
      <source>REVIEW</source>
      <translation>待复判</translation>
    </message>
    <message>
      <source>Read-only file system</source>
      <translation>文件系统为只读</translation>
    </message>
    <message>
      <source>Reading images</source>
      <translation>正在读取图像</translation>
    </message>
    <message>
      <source>Region: {0}.</source>
      <translation>检测区域：{0}。</translation>
    </message>
    <message>
      <source>Run `inspector weights fetch`, or with no network `inspector weights import`.</source>
      <translation>请运行 `inspector weights fetch`；没有网络时请运行 `inspector weights import`。</translation>
    </message>
    <message>
      <source>Scale: {0}.</source>
      <translation>比例尺：{0:t}。</translation>
    </message>
    <message>
      <source>Scoring {0}</source>
      <translation>正在为 {0} 评分</translation>
    </message>
    <message>
      <source>Set aside with its unit, as it {0}: {1}</source>
      <translation>因{0:t}，已连同所属工件一起搁置：{1}</translation>
    </message>
    <message>
      <source>Set {0} of {1}: {2}</source>
      <translation>数据集 {0:n}/{1:n}：{2:t}</translation>
    </message>
    <message>
      <source>Show {0} on the panel, then press Enter.</source>
      <translation>请在面板上显示 {0}，然后按回车键。</translation>
    </message>
    <message>
      <source>Shown in the order {0}, settling {1} s each.</source>
      <translation>显示顺序为 {0}，每个灰阶稳定 {1:n} 秒。</translation>
    </message>
    <message>
      <source>Simulating {0} units</source>
      <translation>正在生成模拟工件（{0}）</translation>
    </message>
    <message>
      <source>Small defects are not searched for until `inspector rebuild` is run.</source>
      <translation>运行 `inspector rebuild` 之前不会检测微小缺陷。</translation>
    </message>
    <message>
      <source>SurpriseNet has used {0} of {1} batches and {2} of {3} kinds.</source>
      <translation>SurpriseNet 已用 {0:n}/{1:n} 个批次、{2:n}/{3:n} 种类型。</translation>
    </message>
    <message>
      <source>SurpriseNet is full. It keeps its kinds, and another method can learn more.</source>
      <translation>SurpriseNet 容量已满。已学的类型仍会保留，改用其他方法可继续学习。</translation>
    </message>
    <message>
      <source>Table: {0}.</source>
      <translation>判定标准表：{0:t}。</translation>
    </message>
    <message>
      <source>Taking good units</source>
      <translation>正在采集良品</translation>
    </message>
    <message>
      <source>Taught frame sizes: {0}.</source>
      <translation>示教图像尺寸：{0:t}。</translation>
    </message>
    <message>
      <source>That is not the password.</source>
      <translation>密码不正确。</translation>
    </message>
    <message>
      <source>That would leave {0} without a good image.</source>
      <translation>这样 {0} 将没有任何良品图像。</translation>
    </message>
    <message>
      <source>The GPU ran out of memory: close other programs that use it, or set CUDA_VISIBLE_DEVICES=-1 to work on the CPU.</source>
      <translation>GPU 显存不足：请关闭其他占用显存的程序，或设置 CUDA_VISIBLE_DEVICES=-1 改用 CPU 运行。</translation>
    </message>
    <message>
      <source>The PLC can show patterns only when its link is on.</source>
      <translation>只有启用 PLC 通信后，才能由 PLC 切换画面。</translation>
    </message>
    <message>
      <source>The backbone gave NaN for this image.</source>
      <translation>特征网络对此图像输出了 NaN。</translation>
    </message>
    <message>
      <source>The box {0} does not lie within the {1}×{2} frame.</source>
      <translation>方框 {0} 超出了 {1:n}×{2:n} 的图像范围。</translation>
    </message>
    <message>
      <source>The camera sent an empty frame of {0}×{1}.</source>
      <translation>相机发送了 {0:n}×{1:n} 的空图像。</translation>
    </message>
    <message>
      <source>The camera sent values beyond the {0} bits of {1}.</source>
      <translation>相机发送的数值超出了 {1} 的 {0:n} 位范围。</translation>
    </message>
    <message>
      <source>The camera sent {0} bytes, but {1}×{2} in {3} takes {4}.</source>
      <translation>相机发送了 {0:n} 字节，但 {3} 格式的 {1:n}×{2:n} 图像需要 {4:n} 字节。</translation>
    </message>
    <message>
      <source>The candidate was changed in the meantime: look at it again.</source>
      <translation>候选版本在此期间已被更改：请重新查看。</translation>
    </message>
    <message>
      <source>The coreset grew to {0} entries, to avoid harm.</source>
      <translation>为避免检出能力下降，核心集已扩容至 {0:n} 条。</translation>
    </message>
    <message>
      <source>The cycle cannot go from {0} to {1}.</source>
      <translation>检测流程不能从“{0:w}”转到“{1:w}”。</translation>
    </message>
    <message>
      <source>The database in {0} holds a damaged model version.</source>
      <translation>{0} 的数据库中有损坏的模型版本。</translation>
    </message>
    <message>
      <source>The database {0} is damaged.</source>
      <translation>数据库 {0} 已损坏。</translation>
    </message>
    <message>
      <source>The defect at x {0}, y {1} lies outside its frame.</source>
      <translation>位于 x {0:n}，y {1:n} 的缺陷超出了图像范围。</translation>
    </message>
    <message>
      <source>The files of {0} have changed since the replay.</source>
      <translation>{0} 的文件在回放后已发生变化。</translation>
    </message>
    <message>
      <source>The folder holds no .cti file.</source>
      <translation>该文件夹中没有 .cti 文件。</translation>
    </message>
    <message>
      <source>The folder {0} cannot be read: {1}.</source>
      <translation>无法读取文件夹 {0}：{1:t}。</translation>
    </message>
    <message>
      <source>The folder {0} is not empty.</source>
      <translation>文件夹 {0} 不为空。</translation>
    </message>
    <message>
      <source>The images of this unit are not kept.</source>
      <translation>此工件的图像未留存。</translation>
    </message>
    <message>
      <source>The input size of {0} must be a multiple of {1}.</source>
      <translation>{0} 的输入尺寸必须是 {1:n} 的倍数。</translation>
    </message>
    <message>
      <source>The kept image {0}</source>
      <translation>留存图像 {0}</translation>
    </message>
    <message>
      <source>The kept images in {0} are missing or damaged.</source>
      <translation>{0} 中的留存图像已丢失或损坏。</translation>
    </message>
    <message>
      <source>The kinds were taught with another backbone.</source>
      <translation>这些缺陷类型是用另一个特征网络示教的。</translation>
    </message>
    <message>
      <source>The last {0} good units score much nearer to the limit than the taught ones: check the focus, the light and the material.</source>
      <translation>最近 {0:n} 个良品的分数比示教工件明显更接近限值：请检查对焦、光照和来料。</translation>
    </message>
    <message>
      <source>The masks leave nothing of {0} to inspect.</source>
      <translation>屏蔽区使 {0} 没有可检测的区域。</translation>
    </message>
    <message>
      <source>The masks leave nothing to inspect.</source>
      <translation>屏蔽后已没有可检测的区域。</translation>
    </message>
    <message>
      <source>The model file {0} is missing or damaged: `inspector rebuild` makes it again from the teaching log.</source>
      <translation>模型文件 {0} 已丢失或损坏：`inspector rebuild` 可根据示教记录重建。</translation>
    </message>
    <message>
      <source>The network has room for {0} kinds, and keeps what it has learned.</source>
      <translation>分类网络最多容纳 {0:n} 种缺陷类型，已学内容仍会保留。</translation>
    </message>
    <message>
      <source>The network is full after {0} batches of kinds, and keeps what it has learned.</source>
      <translation>分类网络学习 {0:n} 批缺陷类型后容量已满，已学内容仍会保留。</translation>
    </message>
    <message>
      <source>The new kind '{0}' needs defects from at least {1} units.</source>
      <translation>新类型“{0}”需要至少 {1:n} 个工件上的缺陷。</translation>
    </message>
    <message>
      <source>The paths fit the file naming rule {0}. If they are views of one unit, teach a new product with that rule, so that all are required.</source>
      <translation>这些路径符合文件命名规则 {0}。如果它们是同一工件的多个视图，请用该规则示教新产品，使每个视图都成为必需。</translation>
    </message>
    <message>
      <source>The pattern '{0}' must hold {{serial}}, {{level}} or both, each once.</source>
      <translation>路径格式“{0}”必须包含 {{serial}}、{{level}} 或两者，且各出现一次。</translation>
    </message>
    <message>
      <source>The pixel format {0} is not supported: choose a Mono, Bayer, RGB or BGR one of 8 to 16 bits.</source>
      <translation>不支持像素格式 {0}：请选择 8 至 16 位的 Mono、Bayer、RGB 或 BGR 格式。</translation>
    </message>
    <message>
      <source>The plant's address and the station's name must be printable.</source>
      <translation>工厂数据库地址和工位名称不能含有不可打印字符。</translation>
    </message>
    <message>
      <source>The plant's address must be like {0}, with no password: that belongs in PostgreSQL's password file.</source>
      <translation>工厂数据库地址的格式须为 {0}，且不能含密码：密码请写入 PostgreSQL 的密码文件。</translation>
    </message>
    <message>
      <source>The plant's database cannot be used: {0}.</source>
      <translation>无法使用工厂数据库：{0:t}。</translation>
    </message>
    <message>
      <source>The plant's database refuses record {0}: {1}.</source>
      <translation>工厂数据库拒绝接收记录 {0:n}：{1:t}。</translation>
    </message>
    <message>
      <source>The producer</source>
      <translation>GenTL 驱动</translation>
    </message>
    <message>
      <source>The producer cannot be read: {0}.</source>
      <translation>无法读取 GenTL 驱动：{0:t}。</translation>
    </message>
    <message>
      <source>The producer {0}.</source>
      <translation>GenTL 驱动{0:t}。</translation>
    </message>
    <message>
      <source>The report cannot go into the replayed folder, where its overlays would be taken for units.</source>
      <translation>报告不能保存到回放文件夹中，否则其中的标注图会被当作工件。</translation>
    </message>
    <message>
      <source>The setting '{0}' is missing.</source>
      <translation>缺少设置项“{0}”。</translation>
    </message>
    <message>
      <source>The shift check of {0} has failed: repeat it with `inspector check`.</source>
      <translation>{0} 的开班点检未通过：请用 `inspector check` 重新点检。</translation>
    </message>
    <message>
      <source>The shift check of {0} is due: take it with `inspector check`.</source>
      <translation>{0} 需要进行开班点检：请用 `inspector check` 执行。</translation>
    </message>
    <message>
      <source>The simulator cannot show patterns to {0}.</source>
      <translation>模拟器无法为{0:t}显示画面。</translation>
    </message>
    <message>
      <source>The stored password is damaged: `inspector password` sets a new one.</source>
      <translation>保存的密码已损坏：可用 `inspector password` 设置新密码。</translation>
    </message>
    <message>
      <source>The table names level '{0}', which {1} lacks.</source>
      <translation>判定标准表引用了灰阶“{0}”，但 {1} 没有该灰阶。</translation>
    </message>
    <message>
      <source>The table names zone {0}, which {1} lacks.</source>
      <translation>判定标准表引用了分区 {0}，但 {1} 没有该分区。</translation>
    </message>
    <message>
      <source>The teaching image {0} (taught as {1})</source>
      <translation>示教图像 {0}（示教时为 {1}）</translation>
    </message>
    <message>
      <source>The weights file {0} does not exist.</source>
      <translation>权重文件 {0} 不存在。</translation>
    </message>
    <message>
      <source>The weights file {0} is damaged: `inspector weights fetch` or `inspector weights import` replaces it.</source>
      <translation>权重文件 {0} 已损坏：可用 `inspector weights fetch` 或 `inspector weights import` 替换。</translation>
    </message>
    <message>
      <source>The weights in {0} do not match their checksum.</source>
      <translation>{0} 中的权重与其校验和不符。</translation>
    </message>
    <message>
      <source>The weights of {0} are not on this computer and could not be downloaded: run `inspector weights fetch` with a network, or `inspector weights import` without.</source>
      <translation>本机没有 {0} 的权重，且无法下载：有网络时请运行 `inspector weights fetch`，没有网络时请运行 `inspector weights import`。</translation>
    </message>
    <message>
      <source>The weights of {0} arrived damaged: fetch them again.</source>
      <translation>下载的 {0} 权重已损坏：请重新下载。</translation>
    </message>
    <message>
      <source>The weights of {0} on this computer are not those that the workspace was taught with ({1}): get those with `inspector weights fetch -w WORKSPACE` or `inspector weights import`.</source>
      <translation>本机上 {0} 的权重与工作区示教时所用的（{1}）不一致：请用 `inspector weights fetch -w WORKSPACE` 或 `inspector weights import` 获取。</translation>
    </message>
    <message>
      <source>The weights of {0} on this computer are not those that the workspace was taught with.</source>
      <translation>本机上 {0} 的权重与工作区示教时所用的不一致。</translation>
    </message>
    <message>
      <source>The workspace has format {0} and this release reads up to {1}: update Inspector.</source>
      <translation>工作区格式为 {0:n}，而本软件最高支持 {1:n}：请更新 Inspector。</translation>
    </message>
    <message>
      <source>The workspace has no product '{0}', only {1}.</source>
      <translation>工作区中没有产品“{0}”，只有 {1}。</translation>
    </message>
    <message>
      <source>The workspace was created with {0} {1}, not {2}: leave the model options out, or use a new workspace.</source>
      <translation>创建工作区时使用的是 {0} {1}，而不是 {2}：请去掉模型选项，或使用新的工作区。</translation>
    </message>
    <message>
      <source>The workspace was taught with other weights than {0}.</source>
      <translation>工作区示教时所用的权重不是 {0}。</translation>
    </message>
    <message>
      <source>The workspace {0} is in use by another teaching run: try again when it has finished.</source>
      <translation>工作区 {0} 正被另一示教任务占用：请待其结束后重试。</translation>
    </message>
    <message>
      <source>The {0} cannot be {1}: {2}.</source>
      <translation>{0} 不能为 {1}：{2:t}。</translation>
    </message>
    <message>
      <source>There are no images in {0}.</source>
      <translation>{0} 中没有图像。</translation>
    </message>
    <message>
      <source>There are no limits until {0} good units are taught.</source>
      <translation>示教满 {0:n} 个良品后才有限值。</translation>
    </message>
    <message>
      <source>There are no named defects to teach.</source>
      <translation>没有已标注类型的缺陷可供示教。</translation>
    </message>
    <message>
      <source>There is already a product '{0}'.</source>
      <translation>产品“{0}”已存在。</translation>
    </message>
    <message>
      <source>There is no candidate version.</source>
      <translation>没有候选版本。</translation>
    </message>
    <message>
      <source>There is no earlier version to go back to.</source>
      <translation>没有可回退的早期版本。</translation>
    </message>
    <message>
      <source>There is no fault {0}: choose {1}.</source>
      <translation>没有故障类型 {0}：请从 {1} 中选择。</translation>
    </message>
    <message>
      <source>There is no file {0}.</source>
      <translation>文件 {0} 不存在。</translation>
    </message>
    <message>
      <source>There is no folder {0}.</source>
      <translation>文件夹 {0} 不存在。</translation>
    </message>
    <message>
      <source>There is no preset '{0}', only {1}.</source>
      <translation>没有预设“{0}”，只有 {1}。</translation>
    </message>
    <message>
      <source>There is no record {0}.</source>
      <translation>记录 {0:n} 不存在。</translation>
    </message>
    <message>
      <source>There is no setting '{0}'.</source>
      <translation>没有“{0}”这一设置项。</translation>
    </message>
    <message>
      <source>There is no version {0}.</source>
      <translation>版本 {0:n} 不存在。</translation>
    </message>
    <message>
      <source>There is no workspace in {0}.</source>
      <translation>{0} 中没有工作区。</translation>
    </message>
    <message>
      <source>There is no {0} '{1}': use {2}.</source>
      <translation>没有{0:w}“{1}”：请使用 {2}。</translation>
    </message>
    <message>
      <source>These shots would give {0} {1} levels and the limit is {2}: check the pattern and the product's kind.</source>
      <translation>这些图像会使 {0} 有 {1:n} 个灰阶，而上限是 {2:n}：请检查命名规则和产品类型。</translation>
    </message>
    <message>
      <source>This known-bad example is not caught: {0}</source>
      <translation>此不良样件未被检出：{0}</translation>
    </message>
    <message>
      <source>This unit is in the review queue already, or has been ruled on.</source>
      <translation>此工件已在复判队列中，或已完成复判。</translation>
    </message>
    <message>
      <source>This user may not write the plant's table {0}.</source>
      <translation>此用户无权写入工厂数据表 {0}。</translation>
    </message>
    <message>
      <source>Thresholds were moved from that aim: {0}.</source>
      <translation>阈值已偏离该目标：{0}。</translation>
    </message>
    <message>
      <source>Two zones are named '{0}'.</source>
      <translation>有两个分区都名为“{0}”。</translation>
    </message>
    <message>
      <source>Units not yet forwarded: {0}.</source>
      <translation>待上传工件：{0:n}。</translation>
    </message>
    <message>
      <source>Version {0} became active after the candidate was begun, and releasing it would undo that: discard the candidate.</source>
      <translation>候选版本创建后，版本 {0:n} 已被启用，发布候选版本会撤销该更改：请放弃候选版本。</translation>
    </message>
    <message>
      <source>Version {0} has no product '{1}'.</source>
      <translation>版本 {0:n} 中没有产品“{1}”。</translation>
    </message>
    <message>
      <source>Version {0} was never released.</source>
      <translation>版本 {0:n} 从未发布。</translation>
    </message>
    <message>
      <source>Weights</source>
      <translation>权重</translation>
    </message>
    <message>
      <source>Without {{serial}} in the pattern, a file is only one of its levels.</source>
      <translation>路径格式中没有 {{serial}} 时，一个文件只是工件的一个灰阶。</translation>
    </message>
    <message>
      <source>Zones: {0}.</source>
      <translation>分区：{0}。</translation>
    </message>
    <message>
      <source>`inspector forward` tries again.</source>
      <translation>可用 `inspector forward` 重试。</translation>
    </message>
    <message>
      <source>`inspector run` needs none.</source>
      <translation>`inspector run` 不需要屏幕。</translation>
    </message>
    <message>
      <source>a backup</source>
      <translation>备份文件</translation>
    </message>
    <message>
      <source>a panel came and went without showing {0} first</source>
      <translation>面板未先显示 {0} 就已离开</translation>
    </message>
    <message>
      <source>a pattern in the taught shots, or stuck pixels, hide {0} of the panel</source>
      <translation>示教图像中的图案或坏点遮挡了面板的 {0:n}</translation>
    </message>
    <message>
      <source>a repeated frame, the same as level {0}</source>
      <translation>图像重复，与灰阶 {0} 相同</translation>
    </message>
    <message>
      <source>a repeated frame, the same as one of unit {0}</source>
      <translation>图像重复，与工件 {0} 的某张图像相同</translation>
    </message>
    <message>
      <source>a text with a backslash needs 'single quotes'</source>
      <translation>带反斜杠的文本须用英文单引号（'…'）括起</translation>
    </message>
    <message>
      <source>accepted marks</source>
      <translation>已接受的标记</translation>
    </message>
    <message>
      <source>acknowledged an alarm</source>
      <translation>确认了报警</translation>
    </message>
    <message>
      <source>an exported product</source>
      <translation>产品导出文件</translation>
    </message>
    <message>
      <source>and {0} more</source>
      <translation>另有 {0:n} 处</translation>
    </message>
    <message>
      <source>another program is using that port</source>
      <translation>该端口已被其他程序占用</translation>
    </message>
    <message>
      <source>at x {0}, y {1}</source>
      <translation>位置 x {0:n}，y {1:n}</translation>
    </message>
    <message>
      <source>band</source>
      <translation>条带</translation>
    </message>
    <message>
      <source>block</source>
      <translation>块状缺陷</translation>
    </message>
    <message>
      <source>bright</source>
      <translation>亮</translation>
    </message>
    <message>
      <source>bubble</source>
      <translation>气泡</translation>
    </message>
    <message>
      <source>camera</source>
      <translation>相机</translation>
    </message>
    <message>
      <source>cannot be inspected ({0})</source>
      <translation>无法检测（{0:t}）</translation>
    </message>
    <message>
      <source>cannot open the screen.</source>
      <translation>无法打开屏幕。</translation>
    </message>
    <message>
      <source>changed preferences</source>
      <translation>修改了首选项</translation>
    </message>
    <message>
      <source>changed the active version</source>
      <translation>切换了当前版本</translation>
    </message>
    <message>
      <source>changed the candidate</source>
      <translation>修改了候选版本</translation>
    </message>
    <message>
      <source>changed the devices</source>
      <translation>修改了设备设置</translation>
    </message>
    <message>
      <source>check the cable, the packet size and the bandwidth</source>
      <translation>请检查线缆、数据包大小和带宽</translation>
    </message>
    <message>
      <source>contrast too high</source>
      <translation>对比度过高</translation>
    </message>
    <message>
      <source>contrast too low</source>
      <translation>对比度过低</translation>
    </message>
    <message>
      <source>could not keep images</source>
      <translation>未能留存图像</translation>
    </message>
    <message>
      <source>could not load {0}: {1}</source>
      <translation>无法加载 {0}：{1:t}</translation>
    </message>
    <message>
      <source>dark</source>
      <translation>暗</translation>
    </message>
    <message>
      <source>database is locked</source>
      <translation>数据库被锁定</translation>
    </message>
    <message>
      <source>database or disk is full</source>
      <translation>数据库或磁盘已满</translation>
    </message>
    <message>
      <source>defect</source>
      <translation>缺陷</translation>
    </message>
    <message>
      <source>defect at x {0}, y {1}, score {2}</source>
      <translation>缺陷，位置 x {0:n}，y {1:n}，分数 {2:n}</translation>
    </message>
    <message>
      <source>defect, {0}, {1}</source>
      <translation>缺陷，{0}，{1:t}</translation>
    </message>
    <message>
      <source>discarded the candidate</source>
      <translation>放弃了候选版本</translation>
    </message>
    <message>
      <source>driver</source>
      <translation>画面驱动器</translation>
    </message>
    <message>
      <source>ended with code {0}</source>
      <translation>已退出，退出码为 {0}</translation>
    </message>
    <message>
      <source>engineer</source>
      <translation>工程师</translation>
    </message>
    <message>
      <source>exposure us {0}</source>
      <translation>曝光 {0:n} µs</translation>
    </message>
    <message>
      <source>exposure {0} µs</source>
      <translation>曝光 {0:n} µs</translation>
    </message>
    <message>
      <source>failed in its driver: {0}</source>
      <translation>驱动出错：{0:t}</translation>
    </message>
    <message>
      <source>false-reject aim {0}%</source>
      <translation>目标过杀率 {0:n}%</translation>
    </message>
    <message>
      <source>forgot {0} images of {1}</source>
      <translation>移除了 {1} 的 {0:n} 张图像</translation>
    </message>
    <message>
      <source>found {0}.</source>
      <translation>已找到 {0}。</translation>
    </message>
    <message>
      <source>from {0} to {1}</source>
      <translation>从 {0:n} 到 {1:n}</translation>
    </message>
    <message>
      <source>gain db {0}</source>
      <translation>增益 {0:n} dB</translation>
    </message>
    <message>
      <source>gain {0} dB</source>
      <translation>增益 {0:n} dB</translation>
    </message>
    <message>
      <source>gave a wrong password</source>
      <translation>输入了错误的密码</translation>
    </message>
    <message>
      <source>ghost</source>
      <translation>残影</translation>
    </message>
    <message>
      <source>golden rejected</source>
      <translation>金样被拒收</translation>
    </message>
    <message>
      <source>got signal {0} ({1})</source>
      <translation>收到信号 {0:n}（{1}）</translation>
    </message>
    <message>
      <source>has no hardware trigger</source>
      <translation>不支持硬触发</translation>
    </message>
    <message>
      <source>has no {0} to set to {1}</source>
      <translation>没有可设为 {1:n} 的 {0}</translation>
    </message>
    <message>
      <source>has no {0} {1}</source>
      <translation>的 {0} 不支持 {1}</translation>
    </message>
    <message>
      <source>has no {0} {1}, only {2}</source>
      <translation>的 {0} 不支持 {1}，仅支持 {2}</translation>
    </message>
    <message>
      <source>has {0} data streams instead of one</source>
      <translation>有 {0:n} 个数据流，而应为一个</translation>
    </message>
    <message>
      <source>hot folder {0}</source>
      <translation>监视文件夹 {0}</translation>
    </message>
    <message>
      <source>huggingface.co has no weights of {0} with the checksum {1}: run `inspector weights export` on a computer that has them.</source>
      <translation>huggingface.co 上没有校验和为 {1} 的 {0} 权重：请在有该权重的电脑上运行 `inspector weights export`。</translation>
    </message>
    <message>
      <source>imported {0} from {1}</source>
      <translation>从 {1} 导入了 {0}</translation>
    </message>
    <message>
      <source>input should be greater than or equal to {0}</source>
      <translation>应大于或等于 {0:n}</translation>
    </message>
    <message>
      <source>input should be greater than {0}</source>
      <translation>应大于 {0:n}</translation>
    </message>
    <message>
      <source>input should be less than or equal to {0}</source>
      <translation>应小于或等于 {0:n}</translation>
    </message>
    <message>
      <source>input should be less than {0}</source>
      <translation>应小于 {0:n}</translation>
    </message>
    <message>
      <source>is ambiguous: {0} sees {1} with that serial</source>
      <translation>不唯一：{0} 发现 {1:n} 台相机使用该序列号</translation>
    </message>
    <message>
      <source>is blurred</source>
      <translation>图像模糊</translation>
    </message>
    <message>
      <source>is in use by another program</source>
      <translation>正被其他程序占用</translation>
    </message>
    <message>
      <source>is saturated</source>
      <translation>图像过曝</translation>
    </message>
    <message>
      <source>is upside down</source>
      <translation>面板放反</translation>
    </message>
    <message>
      <source>it gave no reason</source>
      <translation>未给出原因</translation>
    </message>
    <message>
      <source>it holds a space that is not a plain one</source>
      <translation>其中含有全角空格等特殊空格</translation>
    </message>
    <message>
      <source>it was imported, and is not yet taught this station's own good units</source>
      <translation>该产品是导入的，尚未用本工位的良品示教</translation>
    </message>
    <message>
      <source>its distances differ from the CPU's</source>
      <translation>其距离计算结果与 CPU 不一致</translation>
    </message>
    <message>
      <source>its embeddings are {0} from float32's, limit {1}</source>
      <translation>其嵌入向量与 float32 的结果相差 {0:n}，上限 {1:n}</translation>
    </message>
    <message>
      <source>judging</source>
      <translation>正在判定</translation>
    </message>
    <message>
      <source>kept to be taught</source>
      <translation>已留作示教</translation>
    </message>
    <message>
      <source>kept {0} at {1} when it was set to {2}</source>
      <translation>的 {0} 设为 {2} 后仍为 {1}</translation>
    </message>
    <message>
      <source>known-bad escaped</source>
      <translation>不良样件漏检</translation>
    </message>
    <message>
      <source>level</source>
      <translation>灰阶</translation>
    </message>
    <message>
      <source>level {0} did not settle within {1} s</source>
      <translation>灰阶 {0} 未在 {1:n} 秒内稳定</translation>
    </message>
    <message>
      <source>level {0} is doubled</source>
      <translation>灰阶 {0} 重复</translation>
    </message>
    <message>
      <source>level {0} is missing</source>
      <translation>缺少灰阶 {0}</translation>
    </message>
    <message>
      <source>level {0} is saturated in the taught shots</source>
      <translation>示教图像中的灰阶 {0} 过曝</translation>
    </message>
    <message>
      <source>levels {0} and {1} cannot be told apart, and are not merged</source>
      <translation>灰阶 {0} 和 {1} 无法区分，且尚未合并</translation>
    </message>
    <message>
      <source>like it</source>
      <translation>同类缺陷</translation>
    </message>
    <message>
      <source>limit {0} mm</source>
      <translation>上限 {0:n} mm</translation>
    </message>
    <message>
      <source>limit {0} mm wide</source>
      <translation>宽度上限 {0:n} mm</translation>
    </message>
    <message>
      <source>line</source>
      <translation>线缺陷</translation>
    </message>
    <message>
      <source>lines {0}</source>
      <translation>线缺陷 {0:n}</translation>
    </message>
    <message>
      <source>looks defective</source>
      <translation>疑似不良</translation>
    </message>
    <message>
      <source>lost a frame on the way: {0}</source>
      <translation>传输中丢帧：{0:t}</translation>
    </message>
    <message>
      <source>lost its connection while it was armed, so frames may have been missed</source>
      <translation>在等待触发期间断开了连接，可能漏帧</translation>
    </message>
    <message>
      <source>marked a unit bad</source>
      <translation>将工件复判为不良品</translation>
    </message>
    <message>
      <source>marked a unit dismissed</source>
      <translation>忽略了复判请求</translation>
    </message>
    <message>
      <source>marked a unit good</source>
      <translation>将工件复判为良品</translation>
    </message>
    <message>
      <source>marked a unit open</source>
      <translation>将工件退回待复判</translation>
    </message>
    <message>
      <source>marked a unit {0}</source>
      <translation>将工件标记为 {0}</translation>
    </message>
    <message>
      <source>mask</source>
      <translation>屏蔽区</translation>
    </message>
    <message>
      <source>masks</source>
      <translation>屏蔽区</translation>
    </message>
    <message>
      <source>merged levels</source>
      <translation>已合并的灰阶</translation>
    </message>
    <message>
      <source>mm per pixel {0}</source>
      <translation>每像素 {0:n} mm</translation>
    </message>
    <message>
      <source>most taught panels share a sharp line or spot in the box {0}, which the engineer has neither masked nor accepted</source>
      <translation>大多数示教面板在框 {0} 内有相同的清晰线或点，工程师尚未屏蔽或接受</translation>
    </message>
    <message>
      <source>mura</source>
      <translation>色斑</translation>
    </message>
    <message>
      <source>mura {0}</source>
      <translation>色斑 {0:n}</translation>
    </message>
    <message>
      <source>no camera</source>
      <translation>无相机</translation>
    </message>
    <message>
      <source>no camera is found.</source>
      <translation>未找到相机。</translation>
    </message>
    <message>
      <source>no panel is found: the nest is empty, or the panel is out of place</source>
      <translation>未找到面板：治具为空，或面板未放到位</translation>
    </message>
    <message>
      <source>none, so {0} CPU threads are used.</source>
      <translation>无，因此使用 {0:n} 个 CPU 线程。</translation>
    </message>
    <message>
      <source>not covered by the table</source>
      <translation>不在判定标准表允许范围内</translation>
    </message>
    <message>
      <source>not stored: {0}</source>
      <translation>未保存：{0:t}</translation>
    </message>
    <message>
      <source>only {0} of {1} good units are taught</source>
      <translation>仅示教了 {0:n} 个良品（需要 {1:n} 个）</translation>
    </message>
    <message>
      <source>operator</source>
      <translation>操作员</translation>
    </message>
    <message>
      <source>operator {0}</source>
      <translation>操作员 {0}</translation>
    </message>
    <message>
      <source>order</source>
      <translation>显示顺序</translation>
    </message>
    <message>
      <source>overrode a refusal</source>
      <translation>强制执行了被拒绝的操作</translation>
    </message>
    <message>
      <source>panel</source>
      <translation>面板</translation>
    </message>
    <message>
      <source>part</source>
      <translation>零件</translation>
    </message>
    <message>
      <source>pixel format {0}</source>
      <translation>像素格式 {0}</translation>
    </message>
    <message>
      <source>preparing the camera</source>
      <translation>正在准备相机</translation>
    </message>
    <message>
      <source>product</source>
      <translation>产品</translation>
    </message>
    <message>
      <source>rebuilt from the log</source>
      <translation>根据示教记录重建</translation>
    </message>
    <message>
      <source>record {0}</source>
      <translation>记录 {0:n}</translation>
    </message>
    <message>
      <source>record {0}: {1}</source>
      <translation>记录 {0:n}：{1:t}</translation>
    </message>
    <message>
      <source>refused {0} {1}: {2}</source>
      <translation>拒绝将 {0} 设为 {1}：{2:t}</translation>
    </message>
    <message>
      <source>region</source>
      <translation>检测区域</translation>
    </message>
    <message>
      <source>released</source>
      <translation>发布了版本</translation>
    </message>
    <message>
      <source>reset the password without the old one</source>
      <translation>在未提供旧密码的情况下重置了密码</translation>
    </message>
    <message>
      <source>restored a backup</source>
      <translation>从备份恢复了工作区</translation>
    </message>
    <message>
      <source>retired {0}</source>
      <translation>停用了 {0}</translation>
    </message>
    <message>
      <source>scratch</source>
      <translation>划痕</translation>
    </message>
    <message>
      <source>sensor region {0}</source>
      <translation>传感器区域 {0}</translation>
    </message>
    <message>
      <source>sent a payload of GenTL type {0}, which is not a plain image</source>
      <translation>发送了 GenTL 类型为 {0} 的数据，不是普通图像</translation>
    </message>
    <message>
      <source>sent a unit to review</source>
      <translation>将工件送交复判</translation>
    </message>
    <message>
      <source>sent an incomplete frame: {0}</source>
      <translation>发送了不完整的图像：{0:t}</translation>
    </message>
    <message>
      <source>sent only {0} of a frame's {1} rows</source>
      <translation>只发送了图像 {1:n} 行中的 {0:n} 行</translation>
    </message>
    <message>
      <source>set the damaged devices file aside</source>
      <translation>移走了损坏的设备配置文件</translation>
    </message>
    <message>
      <source>settings of {0}: {1}</source>
      <translation>{0} 的设置：{1:w}</translation>
    </message>
    <message>
      <source>settle s {0}</source>
      <translation>稳定时间 {0:n} 秒</translation>
    </message>
    <message>
      <source>settling</source>
      <translation>等待画面稳定</translation>
    </message>
    <message>
      <source>shift check: the golden unit did not pass</source>
      <translation>开班点检：金样未通过</translation>
    </message>
    <message>
      <source>shift check: the golden unit passed</source>
      <translation>开班点检：金样合格</translation>
    </message>
    <message>
      <source>shift check: the known-bad unit failed</source>
      <translation>开班点检：不良样件已检出</translation>
    </message>
    <message>
      <source>shift check: the known-bad unit was not caught</source>
      <translation>开班点检：不良样件未被检出</translation>
    </message>
    <message>
      <source>showing a pattern</source>
      <translation>正在切换画面</translation>
    </message>
    <message>
      <source>shows no panel</source>
      <translation>图像中没有面板</translation>
    </message>
    <message>
      <source>signalling</source>
      <translation>正在输出结果</translation>
    </message>
    <message>
      <source>signed in as the engineer</source>
      <translation>以工程师身份登录</translation>
    </message>
    <message>
      <source>simulated line</source>
      <translation>模拟产线</translation>
    </message>
    <message>
      <source>skipped the shift check</source>
      <translation>跳过了开班点检</translation>
    </message>
    <message>
      <source>spot</source>
      <translation>点缺陷</translation>
    </message>
    <message>
      <source>spots {0}</source>
      <translation>点缺陷 {0:n}</translation>
    </message>
    <message>
      <source>starts on {0}.</source>
      <translation>可在 {0} 上启动。</translation>
    </message>
    <message>
      <source>stopped</source>
      <translation>已停止</translation>
    </message>
    <message>
      <source>storing</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>table</source>
      <translation>判定标准表</translation>
    </message>
    <message>
      <source>takes {0} from {1} to {2}, not {3}</source>
      <translation>的 {0} 范围为 {1:n} 至 {2:n}，不能设为 {3:n}</translation>
    </message>
    <message>
      <source>taking a frame</source>
      <translation>正在采图</translation>
    </message>
    <message>
      <source>taught a unit that was set aside</source>
      <translation>示教了被搁置的工件</translation>
    </message>
    <message>
      <source>taught {0} the kinds {1}</source>
      <translation>为 {0} 示教了缺陷类型 {1}</translation>
    </message>
    <message>
      <source>that address is not one of this computer's</source>
      <translation>该地址不是本机地址</translation>
    </message>
    <message>
      <source>the PLC acknowledged the unit before its result</source>
      <translation>PLC 在结果给出之前就确认了该工件</translation>
    </message>
    <message>
      <source>the PLC did not acknowledge the result within {0} s</source>
      <translation>PLC 未在 {0:n} 秒内确认结果</translation>
    </message>
    <message>
      <source>the PLC did not show {0} within {1} s</source>
      <translation>PLC 未在 {1:n} 秒内显示 {0}</translation>
    </message>
    <message>
      <source>the PLC has triggered no unit</source>
      <translation>PLC 尚未触发任何工件</translation>
    </message>
    <message>
      <source>the PLC repeated its trigger with another serial or product</source>
      <translation>PLC 以不同的序列号或产品重复了触发</translation>
    </message>
    <message>
      <source>the PLC sent a new trigger</source>
      <translation>PLC 发送了新的触发</translation>
    </message>
    <message>
      <source>the PLC withdrew its trigger</source>
      <translation>PLC 撤回了触发</translation>
    </message>
    <message>
      <source>the PLC's heartbeat stopped</source>
      <translation>PLC 心跳中断</translation>
    </message>
    <message>
      <source>the PLC's product number {0} is not set up</source>
      <translation>PLC 的产品编号 {0:n} 未配置</translation>
    </message>
    <message>
      <source>the PLC's serial is not printable UTF-8 text</source>
      <translation>PLC 发来的序列号不是可打印的 UTF-8 文本</translation>
    </message>
    <message>
      <source>the backbone runs on {0}.</source>
      <translation>骨干网络运行于 {0}。</translation>
    </message>
    <message>
      <source>the camera</source>
      <translation>相机</translation>
    </message>
    <message>
      <source>the camera's stuck pixels hide {0} of the panel</source>
      <translation>相机坏点遮挡了面板的 {0:n}</translation>
    </message>
    <message>
      <source>the card failed its check, so the CPU is used: {0}</source>
      <translation>显卡未通过自检，因此使用 CPU：{0:t}</translation>
    </message>
    <message>
      <source>the compute path {0} failed its check: {1}</source>
      <translation>计算路径 {0} 未通过自检：{1:t}</translation>
    </message>
    <message>
      <source>the connection to the pattern driver at {0} was lost</source>
      <translation>与画面驱动器 {0} 的连接已断开</translation>
    </message>
    <message>
      <source>the disk does not keep up with the line</source>
      <translation>磁盘写入跟不上产线速度</translation>
    </message>
    <message>
      <source>the file must be saved as UTF-8</source>
      <translation>文件必须以 UTF-8 编码保存</translation>
    </message>
    <message>
      <source>the flat field gave NaN for this shot</source>
      <translation>平场计算对此图像输出了 NaN</translation>
    </message>
    <message>
      <source>the frame as a whole does not look like {0}</source>
      <translation>整幅图像与 {0} 不符</translation>
    </message>
    <message>
      <source>the frame as a whole does not look like {0} but like {1}</source>
      <translation>整幅图像与 {0} 不符，更像是 {1}</translation>
    </message>
    <message>
      <source>the frame is blurred (edges {0} px wide, limit {1})</source>
      <translation>图像模糊（边缘宽 {0:n} px，上限 {1:n}）</translation>
    </message>
    <message>
      <source>the frame is blurred (the ink's texture is fainter than taught)</source>
      <translation>图像模糊（墨水纹理比示教时弱）</translation>
    </message>
    <message>
      <source>the frame is dark, so the lamp may be off</source>
      <translation>图像全暗，光源可能未开启</translation>
    </message>
    <message>
      <source>the last attempt failed: {0}</source>
      <translation>上次上传失败：{0:t}</translation>
    </message>
    <message>
      <source>the line may take no more units</source>
      <translation>产线不能再接收工件</translation>
    </message>
    <message>
      <source>the line was stopped</source>
      <translation>产线已被停止</translation>
    </message>
    <message>
      <source>the link to the PLC is closed</source>
      <translation>与 PLC 的通信已关闭</translation>
    </message>
    <message>
      <source>the name of level {0} is too long for the pattern driver</source>
      <translation>灰阶 {0} 的名称对画面驱动器而言过长</translation>
    </message>
    <message>
      <source>the operator's input has ended</source>
      <translation>操作员输入已结束</translation>
    </message>
    <message>
      <source>the panel is upside down</source>
      <translation>面板放反了</translation>
    </message>
    <message>
      <source>the panel was moved or swapped after level {0}</source>
      <translation>拍摄灰阶 {0} 之后，面板被移动或更换</translation>
    </message>
    <message>
      <source>the pattern driver at {0} cannot be reached: {1}</source>
      <translation>无法连接画面驱动器 {0}：{1:t}</translation>
    </message>
    <message>
      <source>the pattern driver at {0} did not connect in time</source>
      <translation>连接画面驱动器 {0} 超时</translation>
    </message>
    <message>
      <source>the pattern driver could not show {0}: {1}</source>
      <translation>画面驱动器无法显示 {0}：{1:t}</translation>
    </message>
    <message>
      <source>the pattern driver did not show {0} within {1} s</source>
      <translation>画面驱动器未在 {1:n} 秒内显示 {0}</translation>
    </message>
    <message>
      <source>the picture was disturbed after level {0}</source>
      <translation>灰阶 {0} 之后图像受到干扰</translation>
    </message>
    <message>
      <source>the review queue</source>
      <translation>复判队列</translation>
    </message>
    <message>
      <source>the screen does not answer.</source>
      <translation>屏幕无响应。</translation>
    </message>
    <message>
      <source>the server does not answer</source>
      <translation>服务器无响应</translation>
    </message>
    <message>
      <source>the station dropped the unit</source>
      <translation>工位放弃了该工件</translation>
    </message>
    <message>
      <source>the station is being taught {0}, not {1}</source>
      <translation>工位正在示教 {0}，而不是 {1}</translation>
    </message>
    <message>
      <source>the taught frames differ in size, so the panel cannot be aligned</source>
      <translation>示教图像尺寸不一，面板无法对位</translation>
    </message>
    <message>
      <source>the taught images vary too much for the limits to catch plain defects</source>
      <translation>示教图像差异过大，限值无法检出明显缺陷</translation>
    </message>
    <message>
      <source>the taught panels vary too much for a small spot to be found</source>
      <translation>示教面板差异过大，无法检出微小点缺陷</translation>
    </message>
    <message>
      <source>the unit has no shots</source>
      <translation>该工件没有图像</translation>
    </message>
    <message>
      <source>the wrong level, to judge by the border's brightness</source>
      <translation>根据边框亮度判断，显示的灰阶有误</translation>
    </message>
    <message>
      <source>there is no GenTL producer.</source>
      <translation>没有 GenTL 驱动。</translation>
    </message>
    <message>
      <source>there is no room for them within the budget and the disk</source>
      <translation>存储配额或磁盘空间不足</translation>
    </message>
    <message>
      <source>there is no screen.</source>
      <translation>没有屏幕。</translation>
    </message>
    <message>
      <source>this user may not open that port</source>
      <translation>当前用户无权打开该端口</translation>
    </message>
    <message>
      <source>timm has no model named '{0}'.</source>
      <translation>timm 中没有名为“{0}”的模型。</translation>
    </message>
    <message>
      <source>too {0} ({1} against {2})</source>
      <translation>过{0:w}（{1:n}，应为 {2:n}）</translation>
    </message>
    <message>
      <source>too {0} ({1} against {2}, nearer to level {3})</source>
      <translation>过{0:w}（{1:n}，应为 {2:n}，更接近灰阶 {3}）</translation>
    </message>
    <message>
      <source>under {0} of the synthetic defects are caught</source>
      <translation>合成缺陷的检出率低于 {0:n}</translation>
    </message>
    <message>
      <source>unexpected fault: {0}</source>
      <translation>意外故障：{0}</translation>
    </message>
    <message>
      <source>unknown</source>
      <translation>未分类</translation>
    </message>
    <message>
      <source>up to {0} mm</source>
      <translation>不超过 {0:n} mm 的缺陷</translation>
    </message>
    <message>
      <source>version {0} loads, with {1}.</source>
      <translation>版本 {0:n} 可正常加载，使用 {1}。</translation>
    </message>
    <message>
      <source>version {0}: {1}</source>
      <translation>版本 {0:n}：{1:t}</translation>
    </message>
    <message>
      <source>waiting for a unit</source>
      <translation>等待工件</translation>
    </message>
    <message>
      <source>was not found: {0} sees {1}</source>
      <translation>未找到：{0} 发现的相机为 {1:t}</translation>
    </message>
    <message>
      <source>was stopped while it waited for a trigger, so frames may have been missed</source>
      <translation>在等待触发期间被停止，可能漏帧</translation>
    </message>
    <message>
      <source>was triggered faster than its frames were taken, so some are lost</source>
      <translation>的触发快于取图速度，部分图像已丢失</translation>
    </message>
    <message>
      <source>watching for a settled frame</source>
      <translation>正在监视画面是否稳定</translation>
    </message>
    <message>
      <source>width {0} to {1} px, height {2} to {3} px, aspect ratio {4} to {5}</source>
      <translation>宽 {0:n} 至 {1:n} px，高 {2:n} 至 {3:n} px，宽高比 {4:n} 至 {5:n}</translation>
    </message>
    <message>
      <source>within limits now, but this part failed before, so an engineer must decide</source>
      <translation>本次在限值内，但此工件曾判为不合格，须由工程师裁定</translation>
    </message>
    <message>
      <source>within limits, but only one level of a panel, since the pattern names no serial</source>
      <translation>在限值内，但路径格式中没有序列号，因此只检测了面板的一个灰阶</translation>
    </message>
    <message>
      <source>within limits, but only one level of the unit was inspected: the file naming rule must give {{serial}}</source>
      <translation>在限值内，但只检测了该工件的一个灰阶：文件命名规则须包含 {{serial}}</translation>
    </message>
    <message>
      <source>within limits, but the unnamed levels are not in a taught order, so they may be swapped: the file naming rule must give {{level}}</source>
      <translation>在限值内，但未命名的灰阶与示教顺序不符，可能已互换：文件命名规则须包含 {{level}}</translation>
    </message>
    <message>
      <source>within limits, but {0}</source>
      <translation>在限值内，但{0:t}</translation>
    </message>
    <message>
      <source>within the table: {0}</source>
      <translation>在判定标准表允许范围内：{0:t}</translation>
    </message>
    <message>
      <source>zone</source>
      <translation>分区</translation>
    </message>
    <message>
      <source>zones</source>
      <translation>分区</translation>
    </message>
    <message>
      <source>{0} ({1} units)</source>
      <translation>{0}（{1:n} 个工件）</translation>
    </message>
    <message>
      <source>{0} GB free in {1}.</source>
      <translation>{1} 的可用空间为 {0:n} GB。</translation>
    </message>
    <message>
      <source>{0} Going on would also learn the images that were set aside, {1} among them.</source>
      <translation>{0:t}如果继续，被剔除的图像也会被学习，其中包括 {1}。</translation>
    </message>
    <message>
      <source>{0} The frames are kept in {1}.</source>
      <translation>{0:t}图像已保留在 {1}。</translation>
    </message>
    <message>
      <source>{0} The other methods have no such limit.</source>
      <translation>{0:t}其他方法没有此限制。</translation>
    </message>
    <message>
      <source>{0} Version {1} is the last good one: go back to it on the Model page, or with `inspector activate {2}`.</source>
      <translation>{0:t}版本 {1:n} 是最近的完好版本：请在模型页回退到该版本，或运行 `inspector activate {2:n}`。</translation>
    </message>
    <message>
      <source>{0} and {1}</source>
      <translation>{0}，且 {1}</translation>
    </message>
    <message>
      <source>{0} at x {1}, y {2}, score {3}</source>
      <translation>{0:t}，位置 x {1:n}，y {2:n}，分数 {3:n}</translation>
    </message>
    <message>
      <source>{0} bad images of {1} from {2}</source>
      <translation>{1} 的 {0:n} 张不良品图像，来自 {2:t}</translation>
    </message>
    <message>
      <source>{0} cannot be copied to {1}: {2}.</source>
      <translation>无法将 {0} 复制到 {1}：{2:t}。</translation>
    </message>
    <message>
      <source>{0} cannot be read: {1}.</source>
      <translation>无法读取 {0}：{1:t}。</translation>
    </message>
    <message>
      <source>{0} cannot be used, at line {1}: {2}.</source>
      <translation>无法使用 {0}，第 {1:n} 行有误：{2:t}。</translation>
    </message>
    <message>
      <source>{0} cannot be used: it lacks the table {1}.</source>
      <translation>无法使用 {0}：缺少数据表 {1}。</translation>
    </message>
    <message>
      <source>{0} cannot be used: {1}.</source>
      <translation>无法使用 {0}：{1:t}。</translation>
    </message>
    <message>
      <source>{0} cannot be written: {1}.</source>
      <translation>无法写入 {0}：{1:t}。</translation>
    </message>
    <message>
      <source>{0} changed while it was being taught.</source>
      <translation>{0} 在示教过程中被更改。</translation>
    </message>
    <message>
      <source>{0} cloned from {1}</source>
      <translation>由 {1} 复制出 {0}</translation>
    </message>
    <message>
      <source>{0} comes from a later release: update Inspector.</source>
      <translation>{0} 来自更新版本的软件：请更新 Inspector。</translation>
    </message>
    <message>
      <source>{0} could not be inspected: {1}</source>
      <translation>无法检测 {0}：{1}</translation>
    </message>
    <message>
      <source>{0} could not start its process: {1}.</source>
      <translation>{0:t} 无法启动其进程：{1:t}。</translation>
    </message>
    <message>
      <source>{0} crashed: its process {1}.</source>
      <translation>{0:t} 已崩溃：其进程{1:t}。</translation>
    </message>
    <message>
      <source>{0} defects added, {1} already known</source>
      <translation>新增 {0:n} 处缺陷，{1:n} 处已存在</translation>
    </message>
    <message>
      <source>{0} defects added{1}</source>
      <translation>新增 {0:n} 处缺陷{1}</translation>
    </message>
    <message>
      <source>{0} defects, the worst</source>
      <translation>{0:n} 处缺陷，最严重的</translation>
    </message>
    <message>
      <source>{0} defects, the worst at x {1}, y {2}, score {3}</source>
      <translation>{0:n} 处缺陷，最严重的位于 x {1:n}，y {2:n}，分数 {3:n}</translation>
    </message>
    <message>
      <source>{0} defects, the worst {1}, at x {2}, y {3}, score {4}</source>
      <translation>{0:n} 处缺陷，最严重的为{1:t}，位置 x {2:n}，y {3:n}，分数 {4:n}</translation>
    </message>
    <message>
      <source>{0} does not describe a product that can be taught.</source>
      <translation>{0} 中没有可示教的产品。</translation>
    </message>
    <message>
      <source>{0} does not fit the pattern '{1}'.</source>
      <translation>{0} 不符合路径格式“{1}”。</translation>
    </message>
    <message>
      <source>{0} does not hold weights for {1}.</source>
      <translation>{0} 中没有 {1} 的权重。</translation>
    </message>
    <message>
      <source>{0} does not load: {1}</source>
      <translation>{0} 无法加载：{1:t}</translation>
    </message>
    <message>
      <source>{0} exists, and holds no exported weights: use another name.</source>
      <translation>{0} 已存在，且不是导出的权重文件：请换一个名称。</translation>
    </message>
    <message>
      <source>{0} exists, and is not {1}: use another name.</source>
      <translation>{0} 已存在，且不是{1:w}：请换一个名称。</translation>
    </message>
    <message>
      <source>{0} forgot the kinds or examples {1}</source>
      <translation>删除了 {0} 的缺陷类型或样本 {1}</translation>
    </message>
    <message>
      <source>{0} good images of {1} from {2}</source>
      <translation>{1} 的 {0:n} 张良品图像，来自 {2:t}</translation>
    </message>
    <message>
      <source>{0} got no trigger on {1} within {2} s.</source>
      <translation>{0:t} 在 {2:n} 秒内未收到 {1} 上的触发。</translation>
    </message>
    <message>
      <source>{0} has a plane for each colour: save it interleaved.</source>
      <translation>{0} 的各颜色通道是分平面存储的：请按像素交错方式保存。</translation>
    </message>
    <message>
      <source>{0} has no level '{1}', only {2}.</source>
      <translation>{0} 没有灰阶“{1}”，只有 {2}。</translation>
    </message>
    <message>
      <source>{0} has no live picture.</source>
      <translation>{0:t} 没有实时图像。</translation>
    </message>
    <message>
      <source>{0} has no pixels.</source>
      <translation>{0} 没有像素数据。</translation>
    </message>
    <message>
      <source>{0} has no published weights: name a file with --weights.</source>
      <translation>{0} 没有公开发布的权重：请用 --weights 指定文件。</translation>
    </message>
    <message>
      <source>{0} has no reference frame yet: teach three units of one frame size, or run `inspector rebuild`.</source>
      <translation>{0} 尚无基准图像：请示教三个图像尺寸相同的工件，或运行 `inspector rebuild`。</translation>
    </message>
    <message>
      <source>{0} has no reference frame.</source>
      <translation>{0} 没有基准图像。</translation>
    </message>
    <message>
      <source>{0} has no unit {1} left to replay.</source>
      <translation>{0} 中已没有可回放的工件 {1}。</translation>
    </message>
    <message>
      <source>{0} has shape {1}, which is neither gray nor RGB.</source>
      <translation>{0} 的形状为 {1}，既不是灰度图也不是 RGB 图。</translation>
    </message>
    <message>
      <source>{0} has {1} blocks, so no block {2}.</source>
      <translation>{0} 只有 {1:n} 层，没有第 {2:n} 层。</translation>
    </message>
    <message>
      <source>{0} has {1} pixels, not 8-bit or 16-bit unsigned ones.</source>
      <translation>{0} 的像素类型为 {1}，不是 8 位或 16 位无符号整数。</translation>
    </message>
    <message>
      <source>{0} holds no database.</source>
      <translation>{0} 中没有数据库。</translation>
    </message>
    <message>
      <source>{0} holds several pages or frames: save each shot as a file of its own.</source>
      <translation>{0} 包含多页或多帧：请将每张图像另存为单独的文件。</translation>
    </message>
    <message>
      <source>{0} holds several pages: save each shot as a file of its own.</source>
      <translation>{0} 含有多页：请将每张图像单独保存为一个文件。</translation>
    </message>
    <message>
      <source>{0} hung for {1} s, so its process was ended.</source>
      <translation>{0:t} 已 {1:n} 秒无响应，其进程已被终止。</translation>
    </message>
    <message>
      <source>{0} is a folder: name a file, such as weights.zip.</source>
      <translation>{0} 是文件夹：请指定文件，例如 weights.zip。</translation>
    </message>
    <message>
      <source>{0} is a part, and only a panel has these settings.</source>
      <translation>{0} 是零件，只有面板才有这些设置。</translation>
    </message>
    <message>
      <source>{0} is a {1}, so it cannot be taught as a {2}.</source>
      <translation>{0} 是{1:w}，不能按{2:w}示教。</translation>
    </message>
    <message>
      <source>{0} is blank.</source>
      <translation>{0} 是空白图像。</translation>
    </message>
    <message>
      <source>{0} is damaged, or was not written by `inspector weights export`.</source>
      <translation>{0} 已损坏，或不是由 `inspector weights export` 生成的。</translation>
    </message>
    <message>
      <source>{0} is in an unsupported format: save it as PNG or TIFF.</source>
      <translation>不支持 {0} 的格式：请另存为 PNG 或 TIFF。</translation>
    </message>
    <message>
      <source>{0} is incomplete: its last {1} is all zeros.</source>
      <translation>{0} 不完整：末尾 {1:n} 全为零。</translation>
    </message>
    <message>
      <source>{0} is missing.</source>
      <translation>缺少 {0}。</translation>
    </message>
    <message>
      <source>{0} is neither a ViT nor a ResNet.</source>
      <translation>{0} 既不是 ViT 也不是 ResNet。</translation>
    </message>
    <message>
      <source>{0} is no longer among the images of {1}.</source>
      <translation>{0} 已不在 {1} 的图像中。</translation>
    </message>
    <message>
      <source>{0} is no longer among the products.</source>
      <translation>{0} 已不在产品列表中。</translation>
    </message>
    <message>
      <source>{0} is not among those found ({1}).</source>
      <translation>{0} 不在已找到的相机之中（{1}）。</translation>
    </message>
    <message>
      <source>{0} is not empty: restore into a new folder.</source>
      <translation>{0} 不是空文件夹：请恢复到新文件夹。</translation>
    </message>
    <message>
      <source>{0} is not on this computer.</source>
      <translation>本机没有 {0}。</translation>
    </message>
    <message>
      <source>{0} is not printable</source>
      <translation>{0} 含有不可打印字符</translation>
    </message>
    <message>
      <source>{0} is not the image that was taught.</source>
      <translation>{0:t} 与示教时的图像不一致。</translation>
    </message>
    <message>
      <source>{0} is of none of the levels of {1}.</source>
      <translation>{0} 不属于 {1} 的任何灰阶。</translation>
    </message>
    <message>
      <source>{0} is of none of the taught levels ({1}).</source>
      <translation>{0} 不属于任何已示教的灰阶（{1}）。</translation>
    </message>
    <message>
      <source>{0} is on this computer.</source>
      <translation>本机已有 {0}。</translation>
    </message>
    <message>
      <source>{0} is open in this window.</source>
      <translation>{0:t} 已在本窗口中打开。</translation>
    </message>
    <message>
      <source>{0} is refused, since it holds the path {1}.</source>
      <translation>{0} 含有路径 {1}，已被拒绝。</translation>
    </message>
    <message>
      <source>{0} is the only product, so it cannot be retired.</source>
      <translation>{0} 是唯一的产品，不能停用。</translation>
    </message>
    <message>
      <source>{0} is truncated, damaged or not an image.</source>
      <translation>{0} 不完整、已损坏或不是图像。</translation>
    </message>
    <message>
      <source>{0} is unreadable, damaged or not {1}.</source>
      <translation>{0} 无法读取、已损坏或不是{1:w}。</translation>
    </message>
    <message>
      <source>{0} is {1}, not {2}.</source>
      <translation>{0} 是{1:w}，不是{2:w}。</translation>
    </message>
    <message>
      <source>{0} is {1}×{2} px here and was {3}×{4}: clear its scale, table, region, masks and zones, teach it, and then set them again.</source>
      <translation>{0} 在本工位为 {1:n}×{2:n} px，原为 {3:n}×{4:n}：请清除其比例尺、判定标准表、检测区域、屏蔽区和分区，示教后再重新设置。</translation>
    </message>
    <message>
      <source>{0} is {1}×{2}, but {3} was taught on {4}×{5} frames, and it looks like {6}</source>
      <translation>{0} 的尺寸为 {1:n}×{2:n}，但 {3} 是用 {4:n}×{5:n} 的图像示教的；它看起来像是 {6}</translation>
    </message>
    <message>
      <source>{0} is {1}×{2}, but {3} was taught on {4}×{5} frames.</source>
      <translation>{0} 的尺寸为 {1:n}×{2:n}，但 {3} 是用 {4:n}×{5:n} 的图像示教的。</translation>
    </message>
    <message>
      <source>{0} is {1}×{2}, far from the sizes of the other frames.</source>
      <translation>{0} 的尺寸为 {1:n}×{2:n}，与其他图像相差过大。</translation>
    </message>
    <message>
      <source>{0} is {1}×{2}, not {3}×{4} like the other frames.</source>
      <translation>{0} 的尺寸为 {1:n}×{2:n}，与其他图像的 {3:n}×{4:n} 不同。</translation>
    </message>
    <message>
      <source>{0} is {1}×{2}, outside the taught frame sizes of {3} ({4}).</source>
      <translation>{0} 的尺寸为 {1:n}×{2:n}，超出 {3} 的示教尺寸范围（{4:t}）。</translation>
    </message>
    <message>
      <source>{0} is {1}×{2}, over the limit of {3} megapixels.</source>
      <translation>{0} 的尺寸为 {1:n}×{2:n}，超过 {3:n} 百万像素的上限。</translation>
    </message>
    <message>
      <source>{0} lacks the {1} MB that are needed.</source>
      <translation>{0} 的可用空间不足，需要 {1:n} MB。</translation>
    </message>
    <message>
      <source>{0} lost its connection.</source>
      <translation>{0:t} 连接已断开。</translation>
    </message>
    <message>
      <source>{0} may excuse other defects by its table, which synthetic defects do not test</source>
      <translation>{0} 的判定标准表可能放行其他缺陷，而合成缺陷无法检验这一点</translation>
    </message>
    <message>
      <source>{0} mm a pixel</source>
      <translation>每像素 {0:n} mm</translation>
    </message>
    <message>
      <source>{0} mm from another, limit {1} mm</source>
      <translation>与另一缺陷相距 {0:n} mm，下限 {1:n} mm</translation>
    </message>
    <message>
      <source>{0} needs a folder of defective units for each kind.</source>
      <translation>{0} 中每种缺陷类型都需要一个存放不良品图像的子文件夹。</translation>
    </message>
    <message>
      <source>{0} of level {1} differs from one panel to the next</source>
      <translation>灰阶 {1} 有 {0:n} 的区域在各面板之间不一致</translation>
    </message>
    <message>
      <source>{0} of synthetic defects are caught.</source>
      <translation>合成缺陷的检出率为 {0:n}。</translation>
    </message>
    <message>
      <source>{0} of the panel is outside the frame</source>
      <translation>面板有 {0:n} 在视野之外</translation>
    </message>
    <message>
      <source>{0} of the panel is saturated</source>
      <translation>面板有 {0:n} 过曝</translation>
    </message>
    <message>
      <source>{0} of {1} ({2}, record {3})</source>
      <translation>{1} 的 {0}（{2:w}，记录 {3:n}）</translation>
    </message>
    <message>
      <source>{0} renamed {1}</source>
      <translation>{0} 重命名为 {1}</translation>
    </message>
    <message>
      <source>{0} sent no frame within {1} s.</source>
      <translation>{0:t} 在 {1:n} 秒内未发送图像。</translation>
    </message>
    <message>
      <source>{0} sent {1} incomplete frames: {2}.</source>
      <translation>{0:t} 发送了 {1:n} 张不完整的图像：{2:t}。</translation>
    </message>
    <message>
      <source>{0} size classes</source>
      <translation>{0:n} 个尺寸等级</translation>
    </message>
    <message>
      <source>{0} takes the results of {1}. {2}</source>
      <translation>{0} 接收 {1} 的检测结果。{2:t}</translation>
    </message>
    <message>
      <source>{0} threshold {1} to {2}</source>
      <translation>{0} 的阈值由 {1:n} 改为 {2:n}</translation>
    </message>
    <message>
      <source>{0} units have a defect at x {1}, y {2} of the picture: look for dust on the lens.</source>
      <translation>{0:n} 个工件在图像的 x {1:n}，y {2:n} 处都有缺陷：请检查镜头上是否有灰尘。</translation>
    </message>
    <message>
      <source>{0} units in a row were lost, the last {1}</source>
      <translation>连续 {0:n} 个工件采集失败，最后一个为 {1:t}</translation>
    </message>
    <message>
      <source>{0} units in a row were rejected: check the product, the nest and the light.</source>
      <translation>连续 {0:n} 个工件被拒收：请检查产品、治具和光照。</translation>
    </message>
    <message>
      <source>{0} was imported, so it first needs {1} of this station's own good units at once, and these images give {2} for one of its levels.</source>
      <translation>{0} 是导入的产品，首次须一次性提供本工位的 {1:n} 个良品，而这些图像中有一个灰阶只有 {2:n} 个。</translation>
    </message>
    <message>
      <source>{0} was never checked against {1} of its known-bad examples</source>
      <translation>{0} 有 {1:n} 个不良样件从未用于检验该版本</translation>
    </message>
    <message>
      <source>{0} was not taken, since {1}</source>
      <translation>判定“{0:w}”未被接收，因为 {1:t}</translation>
    </message>
    <message>
      <source>{0} was taught in 8 bits, and this file does not say how many it has: teach it some good units in this form.</source>
      <translation>{0} 是用 8 位图像示教的，而此文件未注明位深：请用这种格式的良品再示教几件。</translation>
    </message>
    <message>
      <source>{0} was taught no image named {1}.</source>
      <translation>{0} 没有示教过名为 {1} 的图像。</translation>
    </message>
    <message>
      <source>{0} was taught no kind or example named {1}.</source>
      <translation>{0} 没有示教过名为 {1} 的缺陷类型或样本。</translation>
    </message>
    <message>
      <source>{0} was taught with one view, and these units have several: teach them as a new product, or leave {{level}} out of the pattern if they repeat that view.</source>
      <translation>{0} 是按单个视图示教的，而这些工件有多个视图：请作为新产品示教；如果只是同一视图的重复拍摄，请从命名规则中去掉 {{level}}。</translation>
    </message>
    <message>
      <source>{0} would catch {1} of its synthetic defects, down from {2}</source>
      <translation>{0} 的合成缺陷检出率将从 {2:n} 降至 {1:n}</translation>
    </message>
    <message>
      <source>{0} would excuse defects by its table that fail now</source>
      <translation>{0} 的判定标准表将放行目前不合格的缺陷</translation>
    </message>
    <message>
      <source>{0} would need {1} times the contrast at level {2}</source>
      <translation>{0} 在灰阶 {2} 下需要 {1:n} 倍的对比度才能检出</translation>
    </message>
    <message>
      <source>{0} would pass its known-bad example {1}</source>
      <translation>{0} 将漏检其不良样件 {1}</translation>
    </message>
    <message>
      <source>{0} would widen the {1} limit of level {2} from {3} to {4}</source>
      <translation>{0} 将把灰阶 {2} 的 {1} 限值从 {3} 放宽到 {4}</translation>
    </message>
    <message>
      <source>{0} {1}</source>
      <translation>{0}{1}</translation>
    </message>
    <message>
      <source>{0} {1} mm, zone {2}</source>
      <translation>{0:w} {1:n} mm，{2} 区</translation>
    </message>
    <message>
      <source>{0} {1} mm, zone {2}, {3}, {4}</source>
      <translation>{0:w} {1:n} mm，{2} 区，{3}，{4:t}</translation>
    </message>
    <message>
      <source>{0} {1} px, zone {2}</source>
      <translation>{0:w} {1:n} px，{2} 区</translation>
    </message>
    <message>
      <source>{0} {1} px, zone {2}, {3}, {4}</source>
      <translation>{0:w} {1:n} px，{2} 区，{3}，{4:t}</translation>
    </message>
    <message>
      <source>{0} {1} {2}, zone {3}</source>
      <translation>{0:w} {1:n} {2}，{3} 区</translation>
    </message>
    <message>
      <source>{0} {1}, limit {2}</source>
      <translation>{1:w}共 {0:n} 处，上限 {2:n} 处</translation>
    </message>
    <message>
      <source>{0}, and it looks like {1}</source>
      <translation>{0:t}，且看起来像是 {1}</translation>
    </message>
    <message>
      <source>{0}, and {1}</source>
      <translation>{0}，且{1}</translation>
    </message>
    <message>
      <source>{0}, at x {1}, y {2}, score {3}</source>
      <translation>{0:t}，位置 x {1:n}，y {2:n}，分数 {3:n}</translation>
    </message>
    <message>
      <source>{0}, {1}</source>
      <translation>{0}，{1}</translation>
    </message>
    <message>
      <source>{0}, {1} GB free.</source>
      <translation>{0}，可用显存 {1:n} GB。</translation>
    </message>
    <message>
      <source>{0}: A kind needs defects from {1} units.</source>
      <translation>{0}：每种类型需要至少 {1:n} 个工件上的缺陷。</translation>
    </message>
    <message>
      <source>{0}: The same image stands under another kind.</source>
      <translation>{0}：同一图像也被归入了另一种类型。</translation>
    </message>
    <message>
      <source>{0}: {1}</source>
      <translation>{0}：{1:t}</translation>
    </message>
    <message>
      <source>{0}: {1} images added, {2} already known; version {3} is active.</source>
      <translation>{0}：新增 {1:n} 张图像，{2:n} 张已存在；当前版本为 {3:n}。</translation>
    </message>
    <message>
      <source>{0}: {1} images added{2}; version {3} is active.</source>
      <translation>{0}：新增 {1:n} 张图像{2}；当前版本为 {3:n}。</translation>
    </message>
    <message>
      <source>{0}: {1}; version {2} is active.</source>
      <translation>{0}：{1:t}；当前版本为 {2:n}。</translation>
    </message>
    <message>
      <source>{0}; accepted that {1}</source>
      <translation>{0:t}；已接受：{1:t}</translation>
    </message>
    <message>
      <source>{0}; {1}</source>
      <translation>{0}；{1}</translation>
    </message>
  </context>
</TS>
